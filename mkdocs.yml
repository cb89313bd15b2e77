site_name: adaboost-reference
site_description: Why AdaBoost wants an error below one half, derived, proved and run.

nav:
  - The question: index.md
  - 日本語: ja.md
  - Playground: playground.md
  - Get it: install.md
  - Understand:
      - The equations: equations.md
      - Why r < 0.5: why.md
      - When r ≥ 0.5: above-half.md
      - Beyond one half: beyond.md
      - Past the training error: past.md
      - A worked example: example.md
      - For teachers: teach.md
      - Conventions: conventions.md
  - Compare:
      - Check your AdaBoost: check.md
      - scikit-learn: scikit-learn.md
      - Published results: published.md
      - Speed: speed.md
  - Reference:
      - Theorems: theorems.md
      - Rules: rules.md
      - API: api.md
      - Answer keys and plots: teach-api.md
      - The command: command.md
      - The run format: run-format.md
  - Cite: cite.md

exclude_docs: /sitekit/
hooks: [docs/sitekit/hooks.py]

validation:
  anchors: ignore # docs/sitekit/crawl.py checks them in the built pages
  unrecognized_links: warn

# With no web font and no repo_url, no page asks for anything from outside.
theme:
  name: material
  font: false
  logo: assets/half.svg
  favicon: assets/half.svg
  features:
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra_css: [assets/katex/katex.min.css, assets/site.css, assets/figures.css]
extra_javascript: [assets/frames.js, { path: assets/search/box.js, type: module }]

plugins:
  - search
  - markdown-exec:
      languages: [python, pycon]
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            line_length: 80
            members_order: source
            separate_signature: true
            show_bases: false
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - smarty: { smart_dashes: false }
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.inlinehilite
  - pymdownx.snippets: { check_paths: true }
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
