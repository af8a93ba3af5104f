name: Package

on:
  push:
    tags: ['v*']
  pull_request:
    paths:
      - .github/workflows/package.yml
      - electron-builder.yml
      - main/app/**
      - main/system/**
      - package*.json
      - packaging/**
      - scripts/**
      - tests/install/**
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, targets: deb tar.gz AppImage }
          - { os: windows-2025, targets: nsis }
          - { os: macos-15, targets: dmg }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run package -- ${{ matrix.targets }}
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'

      - name: Test the .deb, the archive, the AppImage and the npm package
        if: runner.os == 'Linux'
        run: |
          image=$(realpath release/*.AppImage)
          (cd "$RUNNER_TEMP" && "$image" --appimage-extract >/dev/null)
          sudo apt-get update
          sudo apt-get install -y libvips-tools libheif-plugin-{x265,libde265,aomenc}
          sudo git config --system --add safe.directory '*'
          sudo env "PATH=$PATH" npm run test:install
          sudo env "PATH=$PATH" "LOZENGE_EXECUTABLE=$RUNNER_TEMP/squashfs-root/lozenge-editor" \
            npm run test:install -- smoke

      - name: Run the installer and test what it installed
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process (Get-Item release/lozenge-*.exe) -ArgumentList '/S' -Wait
          & "$env:LOCALAPPDATA\Microsoft\WindowsApps\lozenge.cmd" --version
          $types = Get-ChildItem HKCU:\Software\Classes | Where-Object { $_.GetValue('') -like 'Lozenge.*' }
          if ("$($types.PSChildName)" -ne '.lozenge') { throw "Lozenge is the default for: $($types.PSChildName)" }
          $env:LOZENGE_EXECUTABLE = "$env:LOCALAPPDATA\Programs\lozenge\Lozenge.exe"
          npm run test:install smoke

      - name: Copy the app from the disk image and test it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Lozenge.app" /Applications/Lozenge.app
          LOZENGE_EXECUTABLE=/Applications/Lozenge.app/Contents/MacOS/Lozenge npm run test:install -- smoke

      - uses: actions/upload-artifact@v4
        with:
          name: lozenge-${{ runner.os }}
          path: release/lozenge[-_]*
          if-no-files-found: error
