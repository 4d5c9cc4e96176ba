//! Carries out a definition's settings. Those that touch Lua run with the taint of their own file.

use wowlua_addons::Environment;
use wowlua_ui::{Color, WidgetId};
use wowlua_vm::{Context, Result, Table, Value};
use wowlua_xml::{Action, Holder, Literal, Mixin, MixinSource, Paint, Phase, Setting};

use super::build::Builder;
use super::templates::{Source, find_font};
use crate::loader::XmlFile;
use crate::{blizzard, inspect, widgets};

impl Builder<'_> {
    pub fn apply(
        &mut self,
        id: WidgetId,
        source: Source,
        phase: Phase,
        applies: impl Fn(Holder) -> bool,
    ) -> Result<()> {
        let settings = source.definition.settings.iter();
        let mut wanted = settings.filter(|setting| setting.phase == phase && applies(setting.holder));
        wanted.try_for_each(|setting| self.apply_one(id, setting, source.file))
    }

    /// Runs `work` as the code of a file.
    pub fn as_code_of<R>(&self, file: &XmlFile, work: impl for<'gc> FnOnce(Context<'gc>) -> R) -> R {
        self.client.lua.enter(|cx| cx.with_taint(file.taint, || work(cx)))
    }

    fn apply_one(&mut self, id: WidgetId, setting: &Setting, file: &XmlFile) -> Result<()> {
        let line = setting.line;
        match &setting.action {
            Action::Change(change) => change(&mut self.ui(), id),
            Action::Link(reference, link) => self.link(id, reference, *link, file, line),
            Action::Paint(paint, set) => {
                let color = self.as_code_of(file, |cx| color_of(cx, file, paint))?;
                set(&mut self.ui(), id, color);
            }
            Action::Text(text, set) => self.client.lua.enter(|cx| {
                if file.taint.is_secure() {
                    blizzard::string_for_xml(cx, environment_of(cx, file), text, true);
                }
                let global = environment_of(cx, file).peek(cx, text.as_str()).as_str();
                set(&mut self.ui(), id, global.map_or(text.as_bytes(), |global| global.as_bytes()));
            }),
            Action::Font(name) => match find_font(self.client, name)? {
                Some(font) => self.use_font(id, font),
                None => Action::change_face(&mut self.ui(), id, |face| face.file = name.as_str().into()),
            },
            Action::ButtonFont(which, name) => match find_font(self.client, name)? {
                Some(font) => self.ui().set_button_font(id, *which, Some(font)),
                None => self.warn(id, file, line, format_args!("Couldn't find font: {name}")),
            },
            Action::Mixin(mixin) => {
                if !self.as_code_of(file, |cx| mix_in(cx, file, id, mixin))? {
                    self.warn(id, file, line, format_args!("Couldn't find mixin: {}", mixin.name));
                }
            }
            Action::ParentKey(key) | Action::ParentArray(key) => {
                let Some(parent) = self.ui()[id].parent() else { return Ok(()) };
                self.as_code_of(file, |cx| {
                    let (parent, object) = (table_for(cx, file, parent), table_for(cx, file, id));
                    match setting.action {
                        Action::ParentKey(_) => parent.set(cx, key.as_str(), object),
                        _ => append(cx, parent, key, object),
                    }
                })?;
            }
            Action::KeyValue(key, value) => self.as_code_of(file, |cx| {
                let (key, value) = (value_of(cx, file, key)?, value_of(cx, file, value)?);
                if key.is_nil() { Ok(()) } else { table_for(cx, file, id).set(cx, key, value) }
            })?,
            Action::Attribute(name, value) => self.as_code_of(file, |cx| -> Result<()> {
                widgets::store_attribute(cx, id, name.as_bytes(), cx.take(value_of(cx, file, value)?));
                Ok(())
            })?,
            Action::Method(name, arguments) => {
                match self.as_code_of(file, |cx| call_method(cx, file, id, name, arguments)) {
                    Err(error) if error.is_catchable() => self.warn(id, file, line, format_args!("{error}")),
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }
}

/// The value at a dotted path from the globals, or nil if the path breaks off.
pub(crate) fn global_at<'gc>(cx: Context<'gc>, path: &str) -> Result<Value<'gc>> {
    at_path(cx, cx.globals(), path)
}

/// The globals of a file.
fn environment_of<'gc>(cx: Context<'gc>, file: &XmlFile) -> Table<'gc> {
    let is_secure = file.modifiers.environment == Environment::Secure;
    is_secure.then(|| blizzard::secure_environment(cx)).flatten().unwrap_or(cx.globals())
}

/// Where a file's scripts run, and where their functions and its mixins are looked up.
pub(super) fn scripts_environment<'gc>(cx: Context<'gc>, file: &XmlFile) -> Table<'gc> {
    if file.modifiers.uses_addon_table { addon_table(cx, file) } else { environment_of(cx, file) }
}

/// The table that the files of an addon share. The built-in UI has only the globals.
fn addon_table<'gc>(cx: Context<'gc>, file: &XmlFile) -> Table<'gc> {
    file.addon_table.as_ref().map_or(cx.globals(), |table| table.fetch(cx))
}

/// The table of a widget that a file's settings go into.
pub(super) fn table_for<'gc>(cx: Context<'gc>, file: &XmlFile, id: WidgetId) -> Table<'gc> {
    if file.modifiers.uses_forbidden_table { widgets::private_table(cx, id) } else { widgets::table(cx, id) }
}

pub(super) fn at_path<'gc>(cx: Context<'gc>, root: Table<'gc>, path: &str) -> Result<Value<'gc>> {
    path.split('.').try_fold(root.into(), |value: Value<'gc>, step| match value.as_table() {
        Some(_) => cx.index(value, step),
        None => Ok(Value::NIL),
    })
}

fn value_of<'gc>(cx: Context<'gc>, file: &XmlFile, literal: &Literal) -> Result<Value<'gc>> {
    Ok(match literal {
        Literal::Nil => Value::NIL,
        Literal::Boolean(value) => (*value).into(),
        Literal::Number(value) => (*value).into(),
        Literal::Text(text) => cx.string(text).into(),
        Literal::Global(path) => {
            if file.taint.is_secure() {
                blizzard::string_for_xml(cx, environment_of(cx, file), path, false);
            }
            at_path(cx, environment_of(cx, file), path)?
        }
        Literal::Local(path) => at_path(cx, addon_table(cx, file), path)?,
    })
}

fn color_of(cx: Context<'_>, file: &XmlFile, Paint([r, g, b, a]): &Paint) -> Result<Color> {
    let channel =
        |literal, default| -> Result<f64> { Ok(value_of(cx, file, literal)?.as_number().unwrap_or(default)) };
    Ok(Color::new(channel(r, 0.0)?, channel(g, 0.0)?, channel(b, 0.0)?, channel(a, 1.0)?))
}

/// False if there is no such table.
fn mix_in(cx: Context<'_>, file: &XmlFile, id: WidgetId, mixin: &Mixin) -> Result<bool> {
    // Only Blizzard's own files can reach the secure environment, or lend a function their security.
    let is_trusted = file.taint.is_secure();
    let root = match mixin.source {
        MixinSource::Secure if is_trusted => blizzard::secure_environment(cx).unwrap_or(cx.globals()),
        MixinSource::Global => cx.globals(),
        MixinSource::Local => addon_table(cx, file),
        _ => scripts_environment(cx, file),
    };
    let Some(source) = at_path(cx, root, &mixin.name)?.as_table() else { return Ok(false) };
    let object = if mixin.is_public { widgets::table(cx, id) } else { table_for(cx, file, id) };
    let mut key = Value::NIL;
    while let Some((next, mut value)) = source.next(cx, key)? {
        cx.charge(1)?;
        if mixin.delegates && is_trusted && value.as_function().is_some() {
            value = blizzard::method_delegate(cx, value, mixin.is_inbound);
        }
        object.set(cx, next, value)?;
        key = next;
    }
    Ok(true)
}

fn append<'gc>(cx: Context<'gc>, parent: Table<'gc>, key: &str, object: Table<'gc>) -> Result<()> {
    match parent.peek(cx, key).as_table() {
        Some(list) => list.set(cx, list.len(cx)? + 1, object),
        None => parent.set(cx, key, Table::from_items(cx, [object])),
    }
}

fn call_method(
    cx: Context<'_>,
    file: &XmlFile,
    id: WidgetId,
    name: &str,
    arguments: &[Literal],
) -> Result<()> {
    let arguments =
        arguments.iter().map(|argument| value_of(cx, file, argument)).collect::<Result<Vec<_>>>()?;
    inspect::call_method::<()>(cx, id, name, &arguments).map(drop)
}
