//! Gives an object the handlers of its `<Scripts>`.

use std::sync::Arc;

use ahash::HashMap;
use wowlua_ui::{Named, WidgetId};
use wowlua_vm::{Chunk, Context, Error, Function, Result, Value, ValueHandle};
use wowlua_xml::{Body, Handler, HandlerSource, Inherit, IntrinsicOrder};

use super::build::Builder;
use super::settings::{at_path, scripts_environment, table_for};
use super::templates::Source;
use crate::loader::XmlFile;
use crate::widgets::{self, Slot};
use crate::{Client, Origin};

/// The inline scripts that have been used. All objects of a template share one function.
#[derive(Default)]
pub(super) struct Bodies {
    /// By the body's address, which the run's cache keeps from being used again.
    functions: HashMap<usize, Option<ValueHandle>>,
    /// The file of each chunk, and the line of it on which the chunk starts.
    places: Vec<(Arc<Chunk>, XmlFile, u32)>,
}

/// ` (file:line)` for an error in an inline script, whose message names no file. Empty for any other.
pub(crate) fn note_on_place(state: &crate::State, error: &Error) -> String {
    let found = error.place().and_then(|place| Some((place.line, state.inline_script(&place.chunk)?)));
    found
        .map(|(line, (file, first))| format!(" ({file}:{})", first + line.saturating_sub(1)))
        .unwrap_or_default()
}

impl crate::State {
    /// For a script inside XML: the game's name for its file, and the line of that on which it starts.
    pub fn inline_script(&self, chunk: &Arc<Chunk>) -> Option<(String, u32)> {
        let bodies = self.xml.bodies.borrow();
        let (_, file, first) = bodies.places.iter().find(|(known, ..)| Arc::ptr_eq(known, chunk))?;
        Some((file.name().to_owned(), *first))
    }
}

/// A new function with this body and the file's taint. A syntax error is reported, and gives none.
pub(crate) fn function_of(client: &Client, body: &Body, file: &XmlFile) -> Result<Option<ValueHandle>> {
    let make = |chunk: Arc<Chunk>| {
        if chunk.name().starts_with(b"*") {
            client.state.xml.bodies.borrow_mut().places.push((
                chunk.clone(),
                file.clone(),
                body.first_line(),
            ));
        }
        client.lua.enter(|cx| {
            cx.with_taint(file.taint, || {
                let maker = Function::from_chunk(cx, &chunk);
                maker.set_environment(cx, scripts_environment(cx, file));
                cx.call::<Value>(maker, ()).map(|function| ValueHandle::new(cx, function))
            })
        })
    };
    match body.chunk(file.name()).map_err(Error::from).and_then(make) {
        Err(mut error) if error.is_catchable() => {
            client.report_error_from(Origin::Load, &mut error);
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

impl Builder<'_> {
    pub fn set_scripts(&self, id: WidgetId, Source { definition, file }: Source) -> Result<()> {
        for handler in &definition.handlers {
            let (kind, mouse) = {
                let widget = &self.ui()[id];
                (widget.kind(), widget.mouse)
            };
            let Handler { script, line, .. } = *handler;
            if !widgets::has_script(self.client.state, kind, script) {
                self.warn(id, file, line, format_args!("Unknown script element {}", script.name()));
                continue;
            }
            let slot = match handler.intrinsic_order {
                _ if !definition.is_intrinsic => Slot::Main,
                Some(IntrinsicOrder::After) => Slot::After,
                _ => Slot::Before,
            };
            if let HandlerSource::Inline(body) = &handler.source {
                self.compile(body, file)?;
            }
            self.as_code_of(file, |cx| -> Result<()> {
                let own = self.function_for(cx, id, handler, file)?;
                let inherited = widgets::script(cx, id, script, slot);
                let function = match handler.inherit {
                    None => own,
                    Some(_) if matches!(handler.source, HandlerSource::Nothing) => Value::NIL,
                    Some(_) if own.is_nil() => inherited,
                    Some(_) if inherited.is_nil() => own,
                    Some(Inherit::First) => widgets::chain(cx, inherited, own),
                    Some(Inherit::Last) => widgets::chain(cx, own, inherited),
                };
                widgets::set_script(cx, id, script, slot, function);
                Ok(())
            })?;
            if !handler.enables_input {
                self.ui()[id].mouse = mouse;
            }
        }
        Ok(())
    }

    fn compile(&self, body: &Body, file: &XmlFile) -> Result<()> {
        let bodies = &self.client.state.xml.bodies;
        if !bodies.borrow().functions.contains_key(&address(body)) {
            let function = function_of(self.client, body, file)?;
            bodies.borrow_mut().functions.insert(address(body), function);
        }
        Ok(())
    }

    fn function_for<'gc>(
        &self,
        cx: Context<'gc>,
        id: WidgetId,
        handler: &Handler,
        file: &XmlFile,
    ) -> Result<Value<'gc>> {
        let (what, name, found) = match &handler.source {
            HandlerSource::Nothing => return Ok(Value::NIL),
            HandlerSource::Inline(body) => {
                let bodies = self.client.state.xml.bodies.borrow();
                return Ok(bodies.functions[&address(body)]
                    .as_ref()
                    .map_or(Value::NIL, |function| function.value(cx)));
            }
            HandlerSource::Global(name) => {
                ("function", name, at_path(cx, scripts_environment(cx, file), name)?)
            }
            HandlerSource::Method(name) => {
                ("method", name, cx.index(table_for(cx, file, id), name.as_str())?)
            }
        };
        if found.as_function().is_some() {
            return Ok(found);
        }
        let element = handler.script.name();
        self.warn(id, file, handler.line, format_args!("Unknown {what} {name} in element {element}"));
        Ok(Value::NIL)
    }
}

fn address(body: &Body) -> usize {
    std::ptr::from_ref(body).addr()
}
