<Ui>
  <Include file="Absent.lua [AllowLoadGameType: mainline]"/>
  <Script file="[Family].lua [AllowLoadGameType vanilla, tbc]"/>
</Ui>
