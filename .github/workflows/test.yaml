# What .ci/run cannot try: Windows, and SQL Server itself. docs/testing.md says what this needs.
name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Run the suite
        run: .\mvnw.cmd verify --batch-mode --no-transfer-progress
      - name: Try the archive from a path with blanks
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Expand-Archive ds-cli/target/dvdstore-*-linux-windows.zip 'my lab'
          $bin = Resolve-Path 'my lab/*/bin'
          & "$bin/ds.cmd" demo --duration 10s
          & "$bin/ds.ps1" plan --size 10GB

  sqlserver:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # Repository variables: whoever owns the repository accepts the licence, and names Microsoft's package repository.
      ACCEPT_EULA: ${{ vars.ACCEPT_EULA }}
      MSSQL_REPOURL: ${{ vars.MSSQL_REPOURL }}
    steps:
      - name: Refuse to pass with SQL Server skipped
        run: |
          if [ "$ACCEPT_EULA" != Y ] || [ -z "$MSSQL_REPOURL" ]; then
            echo "Set the repository variables ACCEPT_EULA and MSSQL_REPOURL." >&2
            exit 1
          fi
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Allow the user namespaces that the full-disk tests mount in
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the suite, with SQL Server and its full text in a container
        run: ./mvnw verify --batch-mode --no-transfer-progress -DnoArchives
