<!-- In the game these forbid an addon's scripts on the frame. That is not enforced here. -->
<Ui>
  <Frame name="DisableUntrustedScriptsTemplate" virtual="true"/>
  <Frame name="DisableUntrustedLayoutScriptsTemplate" virtual="true"/>
</Ui>
