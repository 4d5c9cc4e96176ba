//! What every widget answers: its type, its name, its parent, and what addons may know of it.

use wowlua_ui::Kind;
use wowlua_vm::{Result, Str, Value};

use crate::widgets::declare::{fault, methods};
use crate::widgets::names::parent_keys;
use crate::widgets::{Object, debug_name_of, objects, table, ui};

fn can_be_parent(parent: Kind, of: Kind) -> bool {
    match of {
        Kind::ControlPoint => parent == Kind::Path,
        _ if of.is_animation() => parent == Kind::AnimationGroup,
        _ => parent.is_frame(),
    }
}

fn clear_parent_keys(cx: wowlua_vm::Context<'_>, id: wowlua_ui::WidgetId) -> Result<()> {
    let Some(parent) = ui(cx)[id].parent() else { return Ok(()) };
    parent_keys(cx, id).into_iter().try_for_each(|key| table(cx, parent).set(cx, key, Value::NIL))
}

methods! {
    _ => {
        fn GetName(ui: &Ui, id) -> Option<&str> {
            ui[id].name()
        }

        fn GetDebugName(cx: Context<'gc>, id) -> String {
            debug_name_of(cx, id)
        }

        fn GetObjectType(ui: &Ui, id) -> &str {
            ui[id].kind().object_type()
        }

        fn IsObjectType(ui: &Ui, id, name: &[u8]) -> bool {
            ui[id].kind().is_object_type(name)
        }

        fn GetObjectTable(cx: Context<'gc>, id) -> Value<'gc> {
            table(cx, id).into()
        }

        fn GetParent(ui: &Ui, id) -> Option<Object> {
            ui[id].parent().map(Object)
        }

        fn SetParent(ui: &mut Ui, id, parent: Option<Object>) -> Result<()> {
            let (kind, parent) = (ui[id].kind(), parent.map(|parent| parent.0));
            match parent {
                None if !kind.is_region() => Err(fault("Cannot set a 'nil' parent")),
                Some(parent) if !can_be_parent(ui[parent].kind(), kind) => {
                    Err(fault("Wrong parent object type"))
                }
                _ => ui
                    .set_parent(id, parent)
                    .map_err(|_| fault("Would create a loop parenting to itself or a child")),
            }
        }

        fn GetParentKey(cx: Context<'gc>, id) -> Option<Str<'gc>> {
            parent_keys(cx, id).first().copied()
        }

        fn SetParentKey(cx: Context<'gc>, id, key: Str<'gc>, clears_others: bool) -> Result<()> {
            if clears_others {
                clear_parent_keys(cx, id)?;
            }
            let parent = ui(cx)[id].parent();
            parent.map_or(Ok(()), |parent| cx.assign(Object(parent), key, Object(id)))
        }

        fn ClearParentKey(cx: Context<'gc>, id) -> Result<()> {
            clear_parent_keys(cx, id)
        }

        fn SetToDefaults(ui: &mut Ui, id) {
            ui.reset(id);
        }

        fn IsForbidden(ui: &Ui, id) -> bool {
            ui[id].forbidden
        }

        fn HasAccessConstraints(ui: &Ui, id) -> bool {
            ui[id].forbidden || ui[id].guards_auras
        }

        /// The only restriction is `DenyTaintedAccessWhenAurasAreSecret`, which is 1.
        fn AddAccessRestrictions(ui: &mut Ui, id, restrictions: u32) {
            ui[id].guards_auras |= restrictions & 1 != 0;
        }

        fn GetAccessRestrictions(ui: &Ui, id) -> u32 {
            ui[id].guards_auras.into()
        }

        fn HasAnyAccessRestrictions(ui: &Ui, id, restrictions: Option<u32>) -> bool {
            ui[id].guards_auras && restrictions.unwrap_or(1) & 1 != 0
        }

        fn CanBeAccessedInContext(cx: Context<'gc>, id) -> bool {
            !objects::is_denied(cx, id)
        }

        fn SetForbidden(cx: Context<'gc>, id) {
            objects::forbid(cx, id);
        }

        fn AddSecretAspect(ui: &mut Ui, id, aspect: u32) {
            ui[id].secret_aspects |= aspect;
        }

        fn HasSecretAspect(ui: &Ui, id, aspect: u32) -> bool {
            ui[id].secret_aspects & aspect != 0
        }

        fn HasAnySecretAspect(ui: &Ui, id) -> bool {
            ui[id].secret_aspects != 0
        }

        fn HasSecretValues(ui: &Ui, id) -> bool {
            ui[id].secret_aspects != 0 || ui.is_geometry_secret(id)
        }
    }
}
