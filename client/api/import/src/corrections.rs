//! What the sources leave out or get wrong, kept by hand.
//!
//! The documentation marks a restricted function without saying how it is restricted, and marks none
//! of the old globals. The lists of protected functions follow warcraft.wiki.gg and are unconfirmed
//! beyond it. A name ending in `*` is a prefix, and one starting with `:` is any class's method.

use wowlua_api::{Field, Flags, Flavor, Function, Type};

/// Never open to addons.
const FORBIDDEN: &str = "
    AssistUnit AttackTarget C_Item.UseItemByName C_Macro.RunMacroText
    C_PlayerInteractionManager.InteractUnit C_SpellBook.CastSpellBookItem CameraOrSelectOrMoveStop
    CastPetAction CastShapeshiftForm CastSpell CastSpellByID CastSpellByName ClearFocus ClearTarget
    CopyToClipboard DestroyTotem FocusUnit ForceQuit InteractUnit LaunchURL Logout PetAttack Quit
    RunMacro RunMacroText SpellStopCasting SpellStopTargeting SpellTargetUnit StartAttack StopMacro
    Stuck TargetDirection* TargetLast* TargetNearest* TargetToggle TargetTotem TargetUnit UseAction
    UseToy UseToyByName";

/// Forbidden since secret values came.
const FORBIDDEN_WITH_SECRETS: &str = "ClearRaidMarker PlaceRaidMarker RemoveRaidTargets SetRaidTarget";

/// Closed to addons during combat lockdown.
const NOT_IN_COMBAT: &str = "
    :SetPassThroughButtons :SetPropagateKeyboardInput :SetPropagateMouseClicks
    :SetPropagateMouseMotion C_ActionBar.SetActionBarPage C_NamePlate.SetNamePlateSize
    C_SettingsUtil.OpenSettingsPanel C_Spell.CancelSpellByID C_Spell.PickupSpell
    C_SpellBook.PickupSpellBookItem CancelUnitBuff ChangeActionBarPage ClearOverrideBindings
    CreateMacro DeleteMacro EditMacro PickupAction PickupMacro PickupPetAction PickupSpell
    PickupSpellBookItem PlaceAction SetBinding SetBindingClick SetBindingItem SetBindingMacro
    SetBindingSpell SetOverrideBinding*";

/// Open to addons only while a key press or a click is being handled.
const NEEDS_INPUT: &str = "
    C_AuctionHouse.CancelAuction C_AuctionHouse.PlaceBid C_AuctionHouse.PostCommodity
    C_AuctionHouse.PostItem C_AuctionHouse.StartCommoditiesPurchase C_Calendar.AddEvent
    C_Calendar.UpdateEvent C_FriendList.SendWho C_LFGList.CreateListing C_LFGList.Search
    CancelAuction DeleteCursorItem PlaceAuctionBid PostAuction";

/// Set to nil by the default UI before addons load.
const HIDDEN: &str = "
    C_AuthChallenge.* C_Macro.SetMacroExecuteLineCallback C_SecureTransfer.* C_StoreSecure.*
    C_WowTokenSecure.* CreateForbiddenFrame CreateSecureDelegate loadstring_untainted secretunwrap";

/// Addons pass these secrets, whatever the documentation says.
const TAKE_SECRETS: &str = "
    canaccessallvalues canaccesstable canaccessvalue hasanysecretvalues issecrettable issecretvalue
    mapvalues scrub scrubsecretvalues secretwrap
    GameTooltip:AddDoubleLine GameTooltip:AddLine GameTooltip:AppendText";

/// Restricted on protected frames, though the documentation does not say so.
const PROTECTED_METHODS: &str = ":ClearAttribute :ClearAttributes :SetAttribute*";

/// Secret by identity in the released 12.1.0, which is later than its documentation.
const SECRET_BY_IDENTITY: &str = "UnitClass UnitClassBase UnitRace";

/// Type names that stand for a number or a string, where the sources say only "string".
const IDS: &str = "FontAsset IDOrLink ItemInfo ModelAsset SpellIdentifier TextureAssetDisk";

/// Type names that stand for values of several types, where the sources name one.
const ANYTHING: &str = "LuaCurveEvaluatedResult LuaValueVariant WowLocale";

/// Type names that stand for objects, where the sources say "string".
const TABLES: &str = "HousingCatalogSearcher HousingFixturePointFrame HousingLayoutPinFrame";

/// Called with fewer or other arguments than documented.
const OVERLOADED: &str = "
    :AddMessage :SetStripIntervalWhitespace :SetTexture GameTooltip:SetText";

/// Known to refuse a number that is no member of an argument's enum. Other functions may too.
const EXACT_ENUMS: &str = "C_EncodingUtil.*";

/// The classic flavors' own UI calls these at login, though wowless lists them for only some.
const WHEREVER_DOCUMENTED: &str = "C_EditMode.*";

pub fn is_wherever_documented(name: &str) -> bool {
    is_listed(WHEREVER_DOCUMENTED, name)
}

fn is_listed(list: &str, name: &str) -> bool {
    let method = name.find(':').map_or(name, |colon| &name[colon..]);
    list.split_ascii_whitespace().any(|listed| {
        let name = if listed.starts_with(':') { method } else { name };
        match listed.strip_suffix('*') {
            Some(prefix) => name.starts_with(prefix),
            None => name == listed,
        }
    })
}

pub fn alias(name: &str) -> Option<Type> {
    let lists =
        [(ANYTHING, Type::Any), (IDS, Type::Id), (TABLES, Type::Table), ("SoundHandle", Type::Number)];
    lists.into_iter().find(|(list, _)| is_listed(list, name)).map(|(_, ty)| ty)
}

pub fn apply(flavor: Flavor, function: &mut Function) {
    let secrets = flavor.has_secrets();
    for (applies, list, flag, value) in [
        (true, FORBIDDEN, "forbidden", ""),
        (secrets, FORBIDDEN_WITH_SECRETS, "forbidden", ""),
        (true, NOT_IN_COMBAT, "nocombat", ""),
        (true, NEEDS_INPUT, "hardware", ""),
        (true, OVERLOADED, "overloaded", ""),
        (true, HIDDEN, "hidden", ""),
        (true, PROTECTED_METHODS, "IsProtectedFunction", ""),
        (true, TAKE_SECRETS, "SecretArguments", "AllowedWhenTainted"),
        (secrets, SECRET_BY_IDENTITY, "SecretWhenUnitIdentityRestricted", ""),
    ] {
        if applies && is_listed(list, &function.name) {
            function.flags.set(flag, value);
        }
    }

    if is_listed(EXACT_ENUMS, &function.name) {
        let enums = function.arguments.iter_mut().flatten().filter(|field| matches!(field.ty, Type::Enum(_)));
        enums.for_each(|field| field.flags.set("exact", ""));
    }

    // Addons loop up to these counts, so one with no known results must still answer a number.
    if function.results.is_none() && function.short_name().starts_with("GetNum") {
        function.results = Some(vec![Field {
            name: "count".to_owned(),
            ty: Type::Number,
            nilable: false,
            repeats: false,
            default: None,
            flags: Flags::default(),
        }]);
    }
}
