"""Results for people to read: `words` for one value, a `document` for many, and its `forms`."""
