name: site

on:
  push:
  workflow_dispatch:

permissions:
  contents: write

concurrency:
  group: site-${{ github.ref }}
  cancel-in-progress: true

jobs:
  publish:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the site and the self-contained notebooks
        run: make site REPO="$GITHUB_REPOSITORY"
      # A branch, because Colab opens a link only from a repository. It keeps a single commit.
      - name: Publish both on gh-pages
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/site-index"
          git --work-tree=dist/site add --all --force
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          commit=$(git commit-tree "$(git write-tree)" -m "Publish $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/gh-pages"
