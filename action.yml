name: dealvet
description: Installs dealvet without compiling it, and checks published lists of seeds
inputs:
  version:
    description: The release to install. By default, the version of this action
  lists:
    description: Manifests and JSON exports, parted by spaces. Each is verified and, in a pull request, compared with the base
  calendar:
    description: One calendar or several, parted by spaces. Each is checked as a list is, and must not run short
  days:
    description: How many days each calendar must have after today
    default: "30"
  exports:
    description: Files that must be up to date. Each line has the arguments of the `dealvet export` that wrote one
  boards:
    description: The file of your own boards, if the lists were made from one
  deal-with:
    description: The command that deals your game, if the lists were made with one
  releases:
    description: Where the releases are. By default, in this action's repository
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install"
      env:
        VERSION: ${{ inputs.version }}
        RELEASES: ${{ inputs.releases || format('{0}/{1}/releases/download', github.server_url, github.action_repository) }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/check"
      env:
        LISTS: ${{ inputs.lists }}
        CALENDARS: ${{ inputs.calendar }}
        DAYS: ${{ inputs.days }}
        EXPORTS: ${{ inputs.exports }}
        BOARDS: ${{ inputs.boards }}
        DEAL_WITH: ${{ inputs.deal-with }}
