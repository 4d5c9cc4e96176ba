//! Gathers the names of the UI's global functions, and of the functions in its tables and mixins.

use std::collections::{BTreeMap, BTreeSet};

use wowlua_ui::xml::Element;

use super::Values;
use super::lua::Code;

#[derive(Default)]
pub struct Placeholders {
    functions: BTreeSet<String>,
    /// Each table's mixins, and its own functions with what each does if it is an accessor.
    tables: BTreeMap<String, (Vec<String>, Values)>,
    /// Files are not read in the game's order, so a table may be met after its functions.
    declared: BTreeSet<String>,
    /// The mixins that tables and frames are made from.
    used: BTreeSet<String>,
    /// For each named frame and template, its mixins and its templates.
    frames: BTreeMap<String, (Vec<String>, Vec<String>)>,
}

impl Placeholders {
    pub fn add(&mut self, name: String, code: Code) {
        match (name.split_once('.'), code) {
            (Some((table, member)), Code::Function(accessor)) if !member.contains('.') => {
                self.tables.entry(table.to_owned()).or_default().1.insert(member.to_owned(), accessor);
            }
            (Some(_), _) => {}
            (None, Code::Function(_)) => drop(self.functions.insert(name)),
            (None, Code::Table(mixins)) => {
                self.declared.insert(name.clone());
                self.used.extend(mixins.iter().cloned());
                self.tables.entry(name).or_default().0 = mixins;
            }
            (None, Code::Removed) => {
                self.functions.remove(&name);
                self.declared.remove(&name);
            }
        }
    }

    pub fn add_frames(&mut self, element: &Element) {
        let list = |key| {
            let names = element.attribute(key).into_iter().flat_map(|names| names.split(','));
            names.map(|name| name.trim().to_owned()).collect::<Vec<_>>()
        };
        self.used.extend(list("mixin"));
        self.frames.extend(
            element.attribute("name").map(|name| (name.to_owned(), (list("mixin"), list("inherits")))),
        );
        element.children.iter().for_each(|child| self.add_frames(child));
    }

    /// Each template is taken once, so a cycle ends.
    fn mixins_of(&self, frame: &str, seen: &mut BTreeSet<String>) -> Vec<String> {
        let Some((own, templates)) = self.frames.get(frame).filter(|_| seen.insert(frame.to_owned())) else {
            return Vec::new();
        };
        templates
            .iter()
            .flat_map(|template| self.mixins_of(template, seen))
            .chain(own.iter().cloned())
            .collect()
    }

    /// Mirrors of the classic sources lack some files. A mixin that others are made from must exist, and so
    /// must each function and template that `is_lost`.
    pub fn borrow_missing_mixins(&mut self, retail: &Self, is_lost: impl Fn(&str) -> bool) {
        self.functions.extend(retail.functions.iter().filter(|name| is_lost(name)).cloned());
        for (name, made_from) in retail.frames.iter().filter(|it| it.0.ends_with("Template") && is_lost(it.0))
        {
            self.used.extend(made_from.0.iter().cloned());
            self.frames.entry(name.clone()).or_insert_with(|| made_from.clone());
        }
        for (name, table) in retail.tables.iter().filter(|(name, _)| self.used.contains(*name)) {
            if self.declared.insert(name.clone()) {
                self.tables.insert(name.clone(), table.clone());
            }
        }
    }

    /// Each mixin is taken once, so a cycle ends.
    fn methods_of(&self, mixin: &str, seen: &mut BTreeSet<String>) -> Values {
        let Some((parents, own)) = self.tables.get(mixin).filter(|_| seen.insert(mixin.to_owned())) else {
            return Values::new();
        };
        parents.iter().flat_map(|parent| self.methods_of(parent, seen)).chain(own.clone()).collect()
    }

    /// Gives each of our own mixins the methods that it has in the game. Those that `is_in_use` are marked as
    /// withheld, as they could replace a real one of ours. A widget's own must not be hidden at all.
    pub fn complete_our_mixins(
        &mut self,
        ours: &BTreeSet<&str>,
        is_in_use: impl Fn(&str) -> bool,
        is_widgets: impl Fn(&str) -> bool,
    ) {
        let mixins = ours.iter().filter(|name| name.ends_with("Mixin") && self.tables.contains_key(**name));
        let all: Vec<_> = mixins.map(|&name| (name, self.methods_of(name, &mut BTreeSet::new()))).collect();
        for (name, methods) in all {
            let lacks =
                |method: &str| !is_widgets(method) && !ours.contains(format!("{name}.{method}").as_str());
            let marked = |(method, accessor): (String, String)| match is_in_use(&method) {
                true => (format!("~{method}"), String::new()),
                false => (method, accessor),
            };
            let methods = methods.into_iter().filter(|(method, _)| lacks(method)).map(marked);
            self.tables.insert(name.to_owned(), (Vec::new(), methods.collect()));
        }
    }

    /// Leaves what neither we nor the engine define. A table may have both data and functions.
    pub fn prune(
        &mut self,
        ours: &BTreeSet<&str>,
        is_supplied: impl Fn(&str) -> bool,
        has_data: impl Fn(&str) -> bool,
    ) {
        self.functions.retain(|name| !ours.contains(name.as_str()) && !is_supplied(name) && !has_data(name));
        self.tables.retain(|name, (mixins, members)| {
            members.retain(|member, _| !ours.contains(format!("{name}.{member}").as_str()));
            if ours.contains(name.as_str()) {
                return self.declared.contains(name) && !members.is_empty();
            }
            let is_only_data = has_data(name) && mixins.is_empty() && members.is_empty();
            self.declared.contains(name) && !is_supplied(name) && !is_only_data
        });
        // A frame of ours gets the methods that the game's frame of that name has.
        for &name in ours {
            let mut mixins = self.mixins_of(name, &mut BTreeSet::new());
            mixins.retain(|mixin| self.tables.contains_key(mixin));
            if !mixins.is_empty() {
                self.tables.insert(name.to_owned(), (mixins, Values::new()));
            }
        }
    }

    pub fn rows(&self) -> Values {
        let tables = self.tables.iter().map(|(name, (mixins, members))| {
            let words = mixins
                .iter()
                .map(|mixin| format!("+{mixin}"))
                .chain(members.iter().map(|(name, accessor)| format!("{name}{accessor}")));
            let words = words.collect::<Vec<_>>().join(" ");
            // No words at all would mean a function.
            (name.clone(), if words.is_empty() { "+".into() } else { words })
        });
        self.functions.iter().map(|name| (name.clone(), String::new())).chain(tables).collect()
    }
}
