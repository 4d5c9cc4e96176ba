//! Saved variables: globals that leave a session as Lua source, and come back by running it.
//!
//! Going through the client's format is the point. Tests then lose what players lose: functions,
//! secrets, the seventeenth digit, and the identity of a table that is referenced twice.

use std::collections::BTreeMap;
use std::sync::Arc;

use wowlua_addons::{Addon, Progress};
use wowlua_vm::{Context, Error, Result, Table, Taint, Value, View};

use crate::{Client, Origin, cache};

/// Lua's parser takes 200 levels, some of which the statement itself uses.
const MAX_DEPTH: usize = 190;
const MAX_FILE_BYTES: usize = 256 << 20;
const DIGITS: usize = 16;

/// Which of an addon's two files a variable is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Account,
    Character,
}

impl Scope {
    pub const BOTH: [Self; 2] = [Self::Account, Self::Character];

    pub fn names(self, addon: &Addon) -> &[String] {
        match self {
            Self::Account => &addon.toc.saved_variables,
            Self::Character => &addon.toc.saved_variables_per_character,
        }
    }

    fn path(self, addon: &Addon) -> String {
        let character = if self == Self::Character { "Realm/Character/" } else { "" };
        format!("WTF/Account/ACCOUNT/{character}SavedVariables/{}.lua", addon.name)
    }
}

/// The files under the game's `WTF` folder, in memory.
#[derive(Clone, Debug, Default)]
pub struct SavedVariables(BTreeMap<(String, Scope), Arc<[u8]>>);

impl SavedVariables {
    /// The Lua source of one file.
    pub fn get(&self, addon: &str, scope: Scope) -> Option<&[u8]> {
        self.0.get(&(addon.to_lowercase(), scope)).map(AsRef::as_ref)
    }

    pub fn set(&mut self, addon: &str, scope: Scope, source: impl Into<Arc<[u8]>>) {
        self.0.insert((addon.to_lowercase(), scope), source.into());
    }
}

impl Client<'_> {
    pub(super) fn read_saved_variables(&self, addon: &Addon) -> Result<()> {
        let config = &self.state.config;
        for scope in Scope::BOTH {
            let source = config.saved_variables.get(&addon.name, scope);
            let Some(source) = source.filter(|_| !scope.names(addon).is_empty()) else {
                continue;
            };
            self.contain(Origin::Load, self.taint_of(addon), config.limits.load_instructions, || {
                let chunk = cache::compile(source, &format!("@{}", scope.path(addon)))?;
                self.call_reporting(Origin::Load, self.lua.load_chunk(&chunk), ())
            })?;
        }
        Ok(())
    }

    /// An addon that has not loaded keeps its files, and so does one whose variables cannot be written.
    pub(crate) fn write_saved_variables(&self) -> Result<SavedVariables> {
        let loaded: Vec<Arc<Addon>> = {
            let roster = self.state.loader.roster.borrow();
            let loaded = roster.listed().filter(|&id| roster.progress(id) == Progress::Loaded);
            loaded.map(|id| roster.addon(id).clone()).collect()
        };
        let mut saved = self.state.config.saved_variables.clone();
        for addon in &loaded {
            for scope in Scope::BOTH.into_iter().filter(|scope| !scope.names(addon).is_empty()) {
                self.contain(Origin::Handler, Taint::SECURE, u64::MAX, || {
                    let source = self.lua.enter(|cx| write_file(cx, scope.names(addon)));
                    let refusal = |problem| Error::plain(format!("{}: {problem}", scope.path(addon)));
                    saved.set(&addon.name, scope, source.map_err(refusal)?);
                    Ok(())
                })?;
            }
        }
        Ok(saved)
    }
}

fn write_file(cx: Context<'_>, names: &[String]) -> std::result::Result<Vec<u8>, String> {
    let mut writer = Writer { cx, out: b"\n".to_vec(), enclosing: Vec::new() };
    for name in names {
        writer.out.extend_from_slice(format!("{name} = ").as_bytes());
        writer.value(cx.globals().peek(cx, name)).map_err(|problem| format!("{name} {problem}"))?;
        writer.out.push(b'\n');
    }
    Ok(writer.out)
}

struct Writer<'gc> {
    cx: Context<'gc>,
    out: Vec<u8>,
    /// The tables being written, outermost first.
    enclosing: Vec<Value<'gc>>,
}

impl<'gc> Writer<'gc> {
    fn value(&mut self, value: Value<'gc>) -> std::result::Result<(), String> {
        match value.view() {
            _ if !self.survives(value) => self.out.extend_from_slice(b"nil"),
            View::Table(table) => self.table(table)?,
            View::String(text) => self.string(text.as_bytes()),
            View::Number(number) => {
                if number.is_sign_negative() {
                    self.out.push(b'-');
                }
                wowlua_number::write_general(&mut self.out, number.abs(), DIGITS, false);
            }
            _ => self.out.extend_from_slice(value.to_string().as_bytes()),
        }
        if self.out.len() > MAX_FILE_BYTES {
            return Err(format!("takes more than {} MiB to write", MAX_FILE_BYTES >> 20));
        }
        Ok(())
    }

    fn survives(&self, value: Value<'gc>) -> bool {
        match value.view() {
            View::Boolean(_) | View::String(_) => true,
            View::Number(number) => number.is_finite(),
            View::Table(table) => {
                !table.has_secret_values() && !table.is_closed() && !self.enclosing.contains(&value)
            }
            _ => false,
        }
    }

    fn table(&mut self, table: Table<'gc>) -> std::result::Result<(), String> {
        if self.enclosing.len() == MAX_DEPTH {
            return Err(format!(
                "is nested more than {MAX_DEPTH} tables deep, which Lua could not read back"
            ));
        }
        let cx = self.cx;
        self.enclosing.push(table.into());
        self.out.extend_from_slice(b"{\n");
        let mut items = 0.0;
        while let item = table.peek(cx, items + 1.0)
            && !item.is_nil()
        {
            self.value(item)?;
            self.out.extend_from_slice(b",\n");
            items += 1.0;
        }
        // The fields of one of the game's frames lead to all the rest of its UI.
        let entries: Vec<_> = match crate::widgets::id_of(cx, table.into()) {
            Some(_) => table.entries_so_far().collect(),
            None => table.entries(cx).collect(),
        };
        for (key, value) in entries {
            let is_item =
                key.as_number().is_some_and(|key| key.fract() == 0.0 && (1.0..=items).contains(&key));
            if !is_item && key.as_table().is_none() && self.survives(key) && self.survives(value) {
                self.out.push(b'[');
                self.value(key)?;
                self.out.extend_from_slice(b"] = ");
                self.value(value)?;
                self.out.extend_from_slice(b",\n");
            }
        }
        self.out.push(b'}');
        self.enclosing.pop();
        Ok(())
    }

    fn string(&mut self, text: &[u8]) {
        self.out.push(b'"');
        for &byte in text {
            match byte {
                b'"' | b'\\' => self.out.extend_from_slice(&[b'\\', byte]),
                b'\n' => self.out.extend_from_slice(b"\\n"),
                b'\r' => self.out.extend_from_slice(b"\\r"),
                0 => self.out.extend_from_slice(b"\\000"),
                _ => self.out.push(byte),
            }
        }
        self.out.push(b'"');
    }
}
