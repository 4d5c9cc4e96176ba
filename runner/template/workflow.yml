on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/wowlua/.github/actions/setup-wowlua@main
      - run: wowlua check --locked --message-format github
      - run: wowlua test --locked --reporter github,junit
