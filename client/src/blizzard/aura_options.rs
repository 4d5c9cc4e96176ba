//! The options that addons give to aura buttons and their tooltip. The UI has the client fill in the
//! defaults, and then reads every field outright.

use wowlua_api::{Field, Type};
use wowlua_vm::{Context, Error, Result, Table, Value};

use crate::State;
use crate::api::{api, literal, structure};

fn fields_of(cx: Context<'_>, name: &str) -> &'static [Field] {
    State::of(cx).config.api.structure(name).map_or(&[], |structure| &structure.fields)
}

/// A new structure with the documented fields of `given`, and defaults for those that it lacks.
fn complete<'gc>(cx: Context<'gc>, name: &str, given: Option<Table<'gc>>) -> Result<Table<'gc>> {
    let value_of = |field: &Field| {
        let value = given.map_or(Value::NIL, |given| given.peek(cx, field.name.as_str()));
        match (&field.ty, &field.default) {
            _ if !value.is_nil() => convert(cx, &field.ty, value),
            (_, Some(default)) => Ok(literal(cx, default)),
            // The tooltip's styles read `anchorOffsets`, which the UI's own call leaves out.
            (Type::Structure(inner), _) if fields_of(cx, inner).iter().all(|it| it.default.is_some()) => {
                complete(cx, inner, None).map(Value::from)
            }
            _ if field.nilable => Ok(Value::NIL),
            // `CreateColor` is often given no alpha.
            _ if name == "colorRGBA" && field.name == "a" => Ok(1.0.into()),
            // The wording is unconfirmed.
            _ => Err(Error::bad_argument(1, format!("{name} needs the field '{}'", field.name))),
        }
    };
    let fields = fields_of(cx, name).iter().map(|field| Ok((field.name.as_str(), value_of(field)?)));
    structure(cx, name, &fields.collect::<Result<Vec<_>>>()?)
}

fn convert<'gc>(cx: Context<'gc>, ty: &Type, value: Value<'gc>) -> Result<Value<'gc>> {
    match (ty, value.as_table()) {
        (Type::Structure(name), Some(given)) => complete(cx, name, Some(given)).map(Value::from),
        // Some are maps, by the name of a dispel type.
        (Type::List(inner), Some(given)) => {
            let list = Table::new(cx);
            for (key, item) in given.entries(cx) {
                list.poke(cx, key, convert(cx, inner, item)?);
            }
            Ok(list.into())
        }
        _ => Ok(value),
    }
}

macro_rules! processors {
    ($($function:ident: $structure:ident,)*) => {
        api! {$(
            fn C_AuraContainerUtil.$function(cx: Context<'gc>, options: Option<Table<'gc>>) -> Result<Table<'gc>> {
                complete(cx, stringify!($structure), options)
            }
        )*}
    };
}

processors! {
    ProcessAuraTooltipBackdropOptions: AuraContainerTooltipBackdropOptions,
    ProcessAuraTooltipNineSliceOptions: AuraContainerTooltipNineSliceOptions,
    ProcessAuraTooltipTextureSliceOptions: AuraContainerTooltipTextureSliceOptions,
    ProcessCustomAuraButtonApplicationBarOptions: CustomAuraButtonApplicationBarOptions,
    ProcessCustomAuraButtonApplicationCountOptions: CustomAuraButtonApplicationCountOptions,
    ProcessCustomAuraButtonDispelTypeTextOptions: CustomAuraButtonDispelTypeTextOptions,
    ProcessCustomAuraButtonDispelTypeTextureOptions: CustomAuraButtonDispelTypeTextureOptions,
    ProcessCustomAuraButtonDurationBarOptions: CustomAuraButtonDurationBarOptions,
    ProcessCustomAuraButtonDurationTextOptions: CustomAuraButtonDurationTextOptions,
}
