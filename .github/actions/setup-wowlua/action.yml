name: Set up wowlua
description: Puts the wowlua command on the PATH, built from the revision that `uses` names and then cached.

runs:
  using: composite
  steps:
    # An action is no checkout and lies outside the workspace, so neither a commit nor hashFiles can name it.
    - id: source
      shell: bash
      working-directory: ${{ github.action_path }}/../../..
      run: |
        hash=$(find . -type f -not -path './.git/*' -not -path './target/*' -print0 | LC_ALL=C sort -z \
          | xargs -0 git hash-object --no-filters | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/wowlua
        key: wowlua-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}/../../..
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --path runner --root "$RUNNER_TEMP/wowlua" --target-dir "$RUNNER_TEMP/wowlua-build"

    # Saved now, as a job whose tests fail would not save it at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/wowlua
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - shell: bash
      run: echo "$RUNNER_TEMP/wowlua/bin" >> "$GITHUB_PATH"
