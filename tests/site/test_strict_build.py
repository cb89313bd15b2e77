"""What the strict build refuses, and what `site_url` changes, shown on a very small site."""

import json
import re
import shutil
from pathlib import Path

import pytest
from mkdocs.exceptions import PluginError
from playwright.sync_api import expect

from docs.sitekit import markup, maths

ROOT = Path(__file__).parents[2]


def test_a_mistake_in_tex_raises_the_error_that_ends_a_build():
    with pytest.raises(PluginError, match=r"page.md: KaTeX parse error: Undefined .*\\alhpa"):
        maths.to_plain_text(markup.inline(r"The weight $\alhpa$."), "page.md")


@pytest.fixture(scope="module")
def small_build(build, tmp_path_factory):
    """A faulty site with a `site_url` in a sub-folder: the build's outcome, and what it wrote."""
    tmp_path = tmp_path_factory.mktemp("small")
    markdown = """
```python exec="1"
1 / 0
```

```pycon exec="1" interactive="1"
>>> 2 / 0
```

```python exec="1" html="1"
print('<a href="gone.md">A page</a>')
```

[An equation](#eq-7), `adaboost trace` and `--eta X`

::: adaboost_reference.normalize
"""
    shutil.copytree(ROOT / "docs" / "assets", tmp_path / "docs" / "assets")
    (tmp_path / "docs" / "index.md").write_text("Home")
    (tmp_path / "docs" / "command.md").write_text(markdown)
    config = {
        "INHERIT": str(ROOT / "mkdocs.yml"),
        "site_url": "https://example.org/course/adaboost/",
        "hooks": [str(ROOT / "docs" / "sitekit" / "hooks.py")],
        "nav": ["index.md", "command.md"],
    }
    (tmp_path / "mkdocs.yml").write_text(json.dumps(config))
    return build(tmp_path / "mkdocs.yml", tmp_path / "site"), tmp_path / "site"


def test_a_failing_block_a_dead_link_or_a_gap_in_the_reference_fails_the_build(small_build):
    result, _ = small_build
    assert result.returncode != 0
    assert len(re.findall("^WARNING.*markdown_exec", result.stderr, re.MULTILINE)) == 2
    assert "links to #eq-7, but that anchor does not exist" in result.stderr
    assert "links to gone.md, which does not exist" in result.stderr

    names = re.findall(r"adaboost_reference\.(\S+) is public", result.stderr)
    assert {"boost", "Ensemble.margins", "sklearn.AdaBoostClassifier"} <= set(names)
    assert "normalize" not in names
    assert re.findall(r"(\w+) is in a signature", result.stderr) == ["Floats"]
    options = re.findall("`(.*)` is not documented", result.stderr)
    assert {"adaboost check", "--tolerance", "--target"} <= set(options)
    assert {"adaboost trace", "--eta"}.isdisjoint(options)


@pytest.mark.parametrize("has_site_url", [True, False])
def test_in_a_sub_folder_the_404_page_has_its_style_and_leads_home(
    browser, serve, small_build, site, has_site_url
):
    with serve(small_build[1] if has_site_url else site) as home, browser.new_page() as page:
        assert page.goto(f"{home}no/such/page/").status == 404
        expect(page.locator("body")).to_have_css("font-family", "Georgia, serif")
        expect(page.get_by_role("link")).to_have_js_property("href", home)
        page.get_by_role("link").click()
        expect(page.locator("body")).to_have_css("background-color", "rgb(253, 252, 250)")
