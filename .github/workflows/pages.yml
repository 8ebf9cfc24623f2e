# Tests every push and pull request, and publishes main. Set the repository's Pages source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # Debian, whose packages of Chromium, Firefox and WebKit the tests install.
    container: node:22-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: npm test
        env:
          # Firefox refuses a home folder that another user owns.
          HOME: /root
      - run: npm run build:site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
