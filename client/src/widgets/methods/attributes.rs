//! Reading and writing a frame's attributes.

use wowlua_ui::{Script, WidgetId};
use wowlua_vm::{Bytes, Error, Result, Taint, Value, ValueHandle, Variadic};

use crate::Client;
use crate::widgets::attributes::{attribute, attribute_name, clear_attributes};
use crate::widgets::declare::{arguments, methods};
use crate::widgets::{run_script, store_attribute};

fn set_attribute(client: &Client, id: WidgetId, name: &[u8], value: &ValueHandle) -> Result<()> {
    let arguments = client.lua.enter(|cx| {
        let value = value.value(cx).with_taint(Taint::SECURE);
        store_attribute(cx, id, name, value);
        [ValueHandle::new(cx, attribute_name(cx, name)), ValueHandle::new(cx, value)]
    });
    run_script(client, id, Script::OnAttributeChanged, &arguments[..])
}

methods! {
    kind if kind.is_frame() => {
        /// Takes a name, or a prefix, a name and a suffix, for either of which `*` may stand in.
        fn GetAttribute(call: Call<'gc>, id) -> Result<Value<'gc>> {
            let [first, second, third]: [Option<&[u8]>; 3] = arguments::<(_, _, _)>(call)?.into();
            match (first, second) {
                (Some(name), None) => Ok(attribute(call.cx, id, name)),
                (_, Some(name)) if call.len() > 3 => {
                    let (prefix, suffix, any) =
                        (first.unwrap_or_default(), third.unwrap_or_default(), &b"*"[..]);
                    let forms = [(prefix, suffix), (any, suffix), (prefix, any), (any, any), (b"", b"")];
                    let mut values =
                        forms.iter().map(|form| attribute(call.cx, id, &[form.0, name, form.1].concat()));
                    Ok(values.find(|value| !value.is_nil()).unwrap_or(Value::NIL))
                }
                _ => {
                    let taint = call
                        .cx
                        .lua()
                        .taint_name(call.cx.taint())
                        .map(|addon| format!("\nLua Taint: {addon}"));
                    Err(Error::runtime(format!("Arguments: (\"name\"){}", taint.unwrap_or_default())))
                }
            }
        }

        fn SetAttribute(client: &Client, id, name: Bytes, value: ValueHandle) -> Result<()> {
            set_attribute(client, id, &name.0, &value)
        }

        fn SetAttributeNoHandler(cx: Context<'gc>, id, name: &[u8], value: Value<'gc>) {
            store_attribute(cx, id, name, value);
        }

        fn ClearAttribute(cx: Context<'gc>, id, name: &[u8]) -> bool {
            let was_set = !attribute(cx, id, name).is_nil();
            store_attribute(cx, id, name, Value::NIL);
            was_set
        }

        fn ClearAttributes(cx: Context<'gc>, id) {
            clear_attributes(cx, id);
        }

        /// Calls the function that an attribute holds. The documented strings are any values.
        @overloaded
        fn ExecuteAttribute(
            client: &Client,
            id,
            name: Bytes,
            rest: Variadic<ValueHandle>,
        ) -> Result<(bool, Variadic<ValueHandle>)> {
            let function = client.lua.enter(|cx| ValueHandle::new(cx, attribute(cx, id, &name.0)));
            if function.type_of() != wowlua_vm::Type::Function {
                return Ok((false, Variadic(Vec::new())));
            }
            Ok((true, client.lua.call(function, rest)?))
        }
    }
}
