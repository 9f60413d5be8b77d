name: Build the program

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a C library at least as new as its builder's.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[bundle]"
      - run: python -m bundle
      # An uploaded folder would lose its links and its permission to run.
      - if: matrix.system == 'linux'
        run: tar -czf fulltilt-linux.tar.gz -C dist fulltilt
      - if: matrix.system == 'macos'
        run: ditto -c -k --keepParent "dist/Full Tilt.app" fulltilt-macos.zip
      - if: matrix.system == 'windows'
        run: Compress-Archive dist/fulltilt fulltilt-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: fulltilt-${{ matrix.system }}
          path: fulltilt-${{ matrix.system }}.*
          if-no-files-found: error
