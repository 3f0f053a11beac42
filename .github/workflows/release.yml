# A tag such as v1.2.3 makes a draft release. docs/releasing.md has the steps around it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      address:
        description: Public folder of the manifests and zips, if not this repository's releases
        required: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  executable:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, file: amyrith-windows.exe }
          - { runner: macos-latest, file: amyrith-macos-apple-silicon.zip }
          - { runner: macos-15-intel, file: amyrith-macos-intel.zip }
          # The executable needs at least the glibc that it was built on. This image has Ubuntu 22.04's.
          - { runner: ubuntu-latest, container: "buildpack-deps:jammy", file: amyrith-linux.zip }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/build.py --check
      - if: runner.os == 'Windows'
        run: mv dist/amyrith.exe "$FILE"
      - name: Zip it, since a download loses the right to execute
        if: runner.os != 'Windows'
        run: python -m zipfile --create "$FILE" dist/amyrith
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.file }}
          path: ${{ matrix.file }}
          if-no-files-found: error

  packages:
    runs-on: ubuntu-latest
    env:
      ADDRESS: ${{ inputs.address || vars.PACKAGE_ADDRESS }}
      RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the service
        run: python scripts/start.py serve --help
      - name: Write the manifests and zips
        run: |
          arguments=("${ADDRESS:-$RELEASES/latest/download}")
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            arguments+=("${ADDRESS:-$RELEASES/download/$GITHUB_REF_NAME}" --tag "$GITHUB_REF_NAME")
          fi
          .venv/bin/python scripts/packages.py "${arguments[@]}"
      - uses: actions/upload-artifact@v6
        with:
          name: foundry-packages
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [executable, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum -- * > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
