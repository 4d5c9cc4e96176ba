//! Gives the game's frames and tables what the game's Lua puts in them as it loads: fields, tables and
//! further frames. Each is made when it is first read.

use std::cell::Cell;
use std::rc::Rc;

use wowlua_builtin::outline::Outline;
use wowlua_builtin::survey::{self, Shape};
use wowlua_ui::WidgetId;
use wowlua_vm::{Context, LazyFields, Result, Str, Table, TableHandle, Taint, Value, ValueHandle};

use super::originals::original_at;
use super::{lazy, outlines, placeholders, private, values};
use crate::{Client, State, widgets};

/// An object, with the way up to the global that it is reached from.
struct Place {
    table: TableHandle,
    shape: &'static Shape,
    owner: Option<Rc<Place>>,
    /// The global's name.
    name: &'static str,
    /// Whether Lua of ours works on it.
    is_ours: bool,
    has_methods: Cell<bool>,
}

/// A global that only the game's Lua makes.
pub(super) fn global(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    let Some(global) = survey::global(name, client.state.config.flavor) else { return Ok(None) };
    client.lua.enter(|cx| {
        let value = match global.value {
            survey::Value::Shape(shape) => make_global(cx, global, Shape::named(shape))?,
            value => make(cx, None, global.name, value)?,
        };
        Ok((!value.is_nil()).then(|| ValueHandle::new(cx, value)))
    })
}

fn make_global<'gc>(cx: Context<'gc>, global: survey::Global, shape: &'static Shape) -> Result<Value<'gc>> {
    let table = match global.parent.map(|path| widgets::id_of(cx, original_at(cx, path))) {
        None if !shape.is_widget() => Table::new(cx),
        // Making the parent may have made it.
        Some(Some(_))
            if let made = cx.globals().peek(cx, global.name)
                && !made.is_nil() =>
        {
            return Ok(made);
        }
        Some(Some(parent)) => match make_widget(cx, parent, Some(global.name), shape)? {
            Some(widget) => widget,
            None => return Ok(Value::NIL),
        },
        _ => return Ok(Value::NIL),
    };
    attach(cx, table, shape, None, global.name, true);
    Ok(table.into())
}

/// Completes the table or the widget that has a global's name. An outline's empty tables get their entries too.
pub(super) fn complete<'gc>(cx: Context<'gc>, name: &str, table: Table<'gc>, is_outline: bool) {
    let State { config, blizzard, .. } = State::of(cx);
    if !blizzard.is_present
        && let Some(global) = survey::global(name, config.flavor)
        && let survey::Value::Shape(shape) = global.value
    {
        attach(cx, table, Shape::named(shape), None, global.name, is_outline);
    }
}

/// The same for each named widget that has been made since there were `first`.
pub(super) fn complete_widgets(cx: Context<'_>, first: usize, is_outline: bool) {
    let client = Client::of(cx.lua());
    let count = client.ui().ids().len();
    for id in (first..count).map(WidgetId::from_index) {
        let name = client.ui()[id].name().map(str::to_owned);
        name.inspect(|name| complete(cx, name, widgets::table(cx, id), is_outline));
    }
}

fn attach<'gc>(
    cx: Context<'gc>,
    table: Table<'gc>,
    shape: &'static Shape,
    owner: Option<Rc<Place>>,
    name: &'static str,
    is_outline: bool,
) {
    let is_widget = widgets::id_of(cx, table.into()).is_some();
    if shape.fields.is_empty() && shape.mixins.is_empty() || is_widget != shape.is_widget() {
        return;
    }
    let is_new = State::of(cx).builtin.surveyed.borrow_mut().insert(Value::from(table).serial());
    let handle = TableHandle::new(cx, table);
    let is_lua = |(_, value): (Value, Value)| value.as_function().is_some_and(|it| !it.is_native());
    let is_ours = !is_outline || table.entries_so_far().any(is_lua);
    let place = Rc::new(Place { table: handle, shape, owner, name, is_ours, has_methods: Cell::new(false) });
    let present: Vec<_> =
        table.entries_so_far().filter_map(|(key, value)| Some((key, value.as_table()?))).collect();
    if is_new {
        lazy::add(cx, table, Fields(place.clone()));
    }
    for (key, inner) in present {
        let part = widgets::id_of(cx, inner.into());
        let is_unnamed = || part.is_some_and(|id| Client::of(cx.lua()).ui()[id].name().is_none());
        match shape.fields.get(&*key.to_string()) {
            // The tables of a frame that we have written are its own business.
            Some(&survey::Value::Shape(shape)) if is_outline || part.is_some() => {
                attach(cx, inner, Shape::named(shape), Some(place.clone()), name, is_outline);
            }
            // One that our Lua never names has come from the outline.
            Some(&survey::Value::Shape(shape)) if !wowlua_builtin::mentions(&key.to_string()) => {
                attach(cx, inner, Shape::named(shape), Some(place.clone()), name, true);
            }
            Some(survey::Value::Global(path)) if is_new && is_unnamed() => {
                complete(cx, &path.replace('$', name), inner, is_outline);
            }
            _ => {}
        }
    }
    // Only words can be lazy keys.
    for (key, &value) in shape.fields.range("0"..":").filter(|_| is_new && is_outline) {
        let index = key.parse::<f64>().unwrap_or_default();
        if table.peek(cx, index).is_nil() {
            table.poke(cx, index, make(cx, Some(&place), key, value).unwrap_or(Value::NIL));
        }
    }
}

fn make_widget<'gc>(
    cx: Context<'gc>,
    parent: WidgetId,
    name: Option<&'static str>,
    shape: &Shape,
) -> Result<Option<Table<'gc>>> {
    let made =
        outlines::make_alone(&Client::of(cx.lua()), parent, Outline { name, ..shape.outline.clone() })?;
    Ok(made.map(|id| widgets::table(cx, id)))
}

fn make<'gc>(
    cx: Context<'gc>,
    place: Option<&Rc<Place>>,
    key: &'static str,
    value: survey::Value,
) -> Result<Value<'gc>> {
    let owners = || std::iter::successors(place, |place| place.owner.as_ref());
    let holder = || owners().find_map(|place| widgets::id_of(cx, place.table.fetch(cx).into()));
    let name = place.map_or(key, |place| place.name);
    Ok(match value {
        survey::Value::Boolean(flag) => flag.into(),
        survey::Value::Number(number) => number.into(),
        survey::Value::String(word) => cx.string(word).into(),
        survey::Value::Function if place.is_none() => placeholders::function(cx, move || name),
        survey::Value::Function => placeholders::function(cx, move || placeholders::full_name(name, key)),
        survey::Value::Method(method) => {
            holder().and_then(|id| widgets::method_of_type(cx, id, method)).map_or(Value::NIL, Value::from)
        }
        survey::Value::Pool(maker) => {
            let parent = holder().map_or(Value::NIL, |id| widgets::table(cx, id).into());
            cx.with_taint(Taint::SECURE, || cx.call(original_at(cx, maker), ("Frame", parent)))?
        }
        survey::Value::Global(path) => original_at(cx, &path.replace('$', name)),
        survey::Value::Near(levels, path) => match owners().nth(levels).map(|it| it.table.fetch(cx).into()) {
            Some(start) if path.is_empty() => start,
            Some(start) => values::field_at(cx, start, path),
            None => Value::NIL,
        },
        survey::Value::Shape(shape) => {
            let shape = Shape::named(shape);
            let screen = || widgets::id_of(cx, original_at(cx, "UIParent"));
            let parent = shape.parent.map(|parent| make(cx, place, key, parent)).transpose()?;
            let parent = parent.and_then(|parent| widgets::id_of(cx, parent));
            let table = match parent.or_else(holder).or_else(screen).filter(|_| shape.is_widget()) {
                Some(parent) => make_widget(cx, parent, None, shape)?,
                None => Some(Table::new(cx)),
            };
            table.inspect(|&table| attach(cx, table, shape, place.cloned(), name, true));
            table.map_or(Value::NIL, Value::from)
        }
    })
}

/// What our Lua keeps under a key where the game's keeps something else, if it can make that.
fn own_state<'gc>(cx: Context<'gc>, owner: Table<'gc>, key: &str) -> Result<Value<'gc>> {
    let makers = private::field(&Client::of(cx.lua()), "OwnState").value(cx);
    match makers.as_table().and_then(|makers| makers.peek(cx, key).as_function()) {
        Some(make) => cx.with_taint(Taint::SECURE, || cx.call(make, owner)),
        None => Ok(Value::NIL),
    }
}

struct Fields(Rc<Place>);

impl Fields {
    fn add_methods(&self, cx: Context<'_>) {
        let Place { table, shape, has_methods, .. } = &*self.0;
        if shape.mixins.is_empty() || has_methods.replace(true) {
            return;
        }
        // Our own methods can work on mere numbers, such as a colour's.
        let is_number = |value: &survey::Value| matches!(value, survey::Value::Number(_));
        let is_plain = !shape.is_widget() && !shape.fields.is_empty() && shape.fields.values().all(is_number);
        shape.mixins.iter().for_each(|mixin| match is_plain {
            true => placeholders::mix_into(cx, table.fetch(cx), mixin),
            false => placeholders::complete_object(cx, table.fetch(cx), mixin),
        });
    }
}

impl LazyFields for Fields {
    fn resolve<'gc>(&self, cx: Context<'gc>, key: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let (table, shape) = (self.0.table.fetch(cx), self.0.shape);
        let field = str::from_utf8(key.as_bytes()).ok().and_then(|key| shape.fields.get_key_value(key));
        let field = field.filter(|(key, _)| !key.starts_with(char::is_numeric));
        // The engine's methods go before the game's replacements for them, which would do nothing here.
        if field.is_none() && (shape.mixins.is_empty() || self.0.has_methods.get())
            || placeholders::methods_of(cx, table).is_some_and(|methods| !methods.peek(cx, key).is_nil())
        {
            return Ok(None);
        }
        let value = match field {
            Some((key, &value)) => {
                let value = make(cx, Some(&self.0), key, value)?;
                // Our Lua would take the game's flags and objects for its own, if it keeps such under the same key.
                let is_state = value.as_number().is_none()
                    && value.as_str().is_none()
                    && widgets::id_of(cx, value).is_none();
                let is_taken = self.0.is_ours && is_state && wowlua_builtin::assigns(key);
                if is_taken { own_state(cx, table, key)? } else { value }
            }
            None => {
                self.add_methods(cx);
                table.peek(cx, key)
            }
        };
        Ok(Some(value.with_taint(Taint::SECURE)).filter(|value| !value.is_nil()))
    }

    fn names(&self, cx: Context<'_>) -> Vec<Vec<u8>> {
        self.add_methods(cx);
        self.0.shape.fields.keys().map(|&key| key.into()).collect()
    }
}
