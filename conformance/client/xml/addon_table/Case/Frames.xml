<Ui>
  <ScopedModifier scriptsUseGivenEnv="true">
    <Frame name="GivenTemplate" mixin="Greeter" virtual="true">
      <Scripts>
        <OnLoad>self.seen, Leaked = limit, true</OnLoad>
        <OnShow function="Note"/>
      </Scripts>
    </Frame>
  </ScopedModifier>
  <Frame name="Plain" mixin="Greeter">
    <Mixins><Mixin key="Deep.Sized" source="local"/></Mixins>
    <KeyValues>
      <KeyValue key="limit" type="local"/>
      <KeyValue key="renamed" value="Greeter.word" type="local"/>
    </KeyValues>
  </Frame>
</Ui>
