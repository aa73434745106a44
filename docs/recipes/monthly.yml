# Copy this to .github/workflows/monthly.yml, in a game that has dealvet's npm package. Each month it
# brings the calendars up to a year ahead, exports them, and opens a pull request.
#
# GitHub lets a workflow open one only after you tick "Allow GitHub Actions to create and approve
# pull requests", under Settings, Actions, General.
name: Monthly deals
on:
  schedule:
    - cron: "17 4 3 * *" # Not on the hour, when GitHub may drop a run.
  workflow_dispatch:

# Every other permission is then off.
permissions:
  contents: write # To push the branch.
  pull-requests: write

env:
  # Each calendar and its module, as in: draw-1.json:draw-1.mjs draw-3.json:draw-3.mjs
  CALENDARS: calendar.json:daily.mjs
  DEALER: dealvet-dealer game.mjs # Leave this empty if dealvet deals for your game.
  BRANCH: more-deals

defaults:
  run:
    shell: bash

jobs:
  extend:
    runs-on: ubuntu-latest
    steps:
      # The token is left out of the clone, so that only the last step is given it.
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - run: npm ci
      # The pull request's own checks wait for somebody's approval, so the tests run here too.
      - name: Extend, export and test
        run: |
          for pair in $CALENDARS; do
            others=()
            for other in $CALENDARS; do
              [ "$other" = "$pair" ] || others+=(--exclude "${other%:*}")
            done
            npx dealvet calendar --out "${pair%:*}" --until "$(date -u -d '+1 year' +%F)" \
              "${others[@]}" ${DEALER:+--deal-with "$DEALER"}
            npx dealvet export "${pair%:*}" --out "${pair#*:}"
            git add "${pair%:*}" "${pair#*:}"
          done
          npm test
      - name: Open a pull request
        run: |
          git diff --cached --quiet && exit
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "Add daily deals up to a year ahead"
          gh auth setup-git
          # If last month's is still open, this brings it up to date.
          git push --force origin "HEAD:refs/heads/$BRANCH"
          open=$(gh pr list --head "$BRANCH" --json number --jq length)
          [ "$open" != 0 ] || gh pr create --base "$GITHUB_REF_NAME" --head "$BRANCH" \
            --title "Add daily deals" --body "Every new deal has been proved winnable. No published day has changed."
        env:
          GH_TOKEN: ${{ github.token }}
