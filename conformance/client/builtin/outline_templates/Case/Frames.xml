<Ui>
  <Button name="Gear" parent="UIParent" inherits="WowStyle2IconButtonTemplate" mixin="GearMixin"/>
</Ui>
