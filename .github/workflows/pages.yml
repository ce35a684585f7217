# In the repository's settings, choose Pages, then "GitHub Actions" as the source.
name: Pages
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v5
      - run: pip install uv && uv sync --locked --extra lite --group site
      - name: The course site, with a link from each lesson to its live copy
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: uv run --no-sync python docs/build_site.py _site --live "$ADDRESS/live"
      - name: The live course
        run: uv run --no-sync bmeg-eval lite --out _site/live
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v4
