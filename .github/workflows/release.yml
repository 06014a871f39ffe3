# Publishes the commit that it is run on. docs/releasing.md lists the variables and secrets that it needs.
name: Release

on: workflow_dispatch

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Read the version
        id: version
        run: |
          version=$(sed -n 's|^  <version>\(.*\)</version>$|\1|p' pom.xml)
          [[ "$version" != *SNAPSHOT ]] || { echo "::error::The version is $version: commit a release version first." && exit 1; }
          echo "version=$version" >>"$GITHUB_OUTPUT"
      - uses: mamba-org/setup-micromamba@v2
      - run: docker build --tag brooklet . && .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            dist/target/brooklet-${{ steps.version.outputs.version }}.tar.gz
            dist/target/brooklet-${{ steps.version.outputs.version }}.zip
            dist/target/brooklet-${{ steps.version.outputs.version }}.jar
          if-no-files-found: error

  bundle:
    needs: build
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { runner: macos-15, platform: macos-aarch64 }
          - { runner: windows-2025, platform: windows-x64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: dist/target
      - run: dist/bundle ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.platform }}
          path: dist/target/brooklet-*-${{ matrix.platform }}.*
          if-no-files-found: error

  image:
    needs: [build, bundle]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.IMAGE_REGISTRY }}
          username: ${{ secrets.IMAGE_USERNAME }}
          password: ${{ secrets.IMAGE_PASSWORD }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          tags: |
            ${{ vars.IMAGE_REGISTRY }}/${{ vars.IMAGE_NAME }}:${{ needs.build.outputs.version }}
            ${{ vars.IMAGE_REGISTRY }}/${{ vars.IMAGE_NAME }}:latest

  maven:
    needs: [build, bundle]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          server-id: releases
          server-username: MAVEN_USERNAME
          server-password: MAVEN_PASSWORD
      - name: Deploy the test fixture and its adapters
        env:
          REPOSITORY: ${{ vars.MAVEN_REPOSITORY_URL }}
          MAVEN_USERNAME: ${{ secrets.MAVEN_USERNAME }}
          MAVEN_PASSWORD: ${{ secrets.MAVEN_PASSWORD }}
        run: >
          mvn --batch-mode --no-transfer-progress --threads 1 deploy -DskipTests -DdeployAtEnd "-DaltDeploymentRepository=releases::$REPOSITORY"
          --projects testkit/junit,testkit/spring,testkit/quarkus,testkit/testcontainers --also-make

  draft:
    needs: [build, image, maven]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archives*
          merge-multiple: true
      - name: Draft a release with the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ needs.build.outputs.version }}
        run: |
          sha256sum brooklet-* >SHA256SUMS
          gh release create "v$VERSION" --repo "$GITHUB_REPOSITORY" --target "$GITHUB_SHA" --draft --generate-notes brooklet-* SHA256SUMS
