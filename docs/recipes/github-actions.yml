# Copy this to .github/workflows/seeds.yml. Set the repository variables DEALVET_GIT and
# DEALVET_REV to dealvet's git URL and a commit, so that the list changes only when you say.
name: Seeds
on: workflow_dispatch

env:
  VET_FLAGS: --game freecell --seeds 1-10m --prove --exceptions-only

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$GIT" --rev "$REV" --root . dealvet
        env:
          GIT: ${{ vars.DEALVET_GIT }}
          REV: ${{ vars.DEALVET_REV }}
      - uses: actions/upload-artifact@v4
        with: { name: dealvet, path: bin/dealvet }

  vet:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/download-artifact@v4
        with: { name: dealvet }
      - run: |
          chmod +x dealvet
          read -ra flags <<< "$VET_FLAGS"
          ./dealvet vet "${flags[@]}" --shard "$SHARD/$SHARDS" --out "shard-$SHARD.json"
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  publish:
    needs: vet
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - shell: bash
        run: |
          chmod +x dealvet
          {
            echo '```'
            ./dealvet merge shard-*.json --out seeds.json
            ./dealvet verify seeds.json
            echo '```'
          } | tee -a "$GITHUB_STEP_SUMMARY"
          ./dealvet page seeds.json --out index.html
      - uses: actions/upload-artifact@v4
        with:
          name: seeds
          path: |
            seeds.json
            index.html
