//! Lays the documentation over a base table.

use std::collections::{BTreeMap, BTreeSet};

use wowlua_api::{
    Alias, Api, CVar, Class, Constants, Entry, Enumeration, Event, Field, Flags, Function, Global, Method,
    StringSet, Structure, Type,
};

use crate::corrections;
use crate::docs::{Docs, Documented};
use crate::draft::Draft;

/// The source that decides what exists and wins a disagreement.
#[derive(Clone, Copy, PartialEq)]
pub enum Newer {
    Base,
    Docs,
    /// The documentation wins, but what it lacks stays.
    Unknown,
}

struct Merge<'a> {
    base: &'a Api,
    newer: Newer,
    draft: Draft,
}

pub fn merge(base: &Api, docs: &Docs, newer: Newer) -> String {
    let docs = docs.entries(base);
    let mut merge = Merge { base, newer, draft: Draft::default() };
    merge.copy::<Alias>();
    merge.copy::<Class>();
    merge.copy::<CVar>();
    merge.copy::<Global>();
    merge.copy::<StringSet>();
    merge.kind(&docs.functions, Merge::function);
    merge.kind(&docs.events, Merge::event);
    merge.kind(&docs.structures, Merge::structure);
    merge.kind(&docs.enumerations, Merge::enumeration);
    merge.kind(&docs.constants, Merge::constants);
    merge.methods(&docs);
    merge.draft.into_text()
}

/// The documentation's flags, and those of the base that the documentation never gives.
fn flags(base: Option<&Flags>, doc: &Flags) -> Flags {
    let mut flags = doc.clone();
    for (name, value) in base.into_iter().flat_map(Flags::iter) {
        if name.starts_with(char::is_lowercase) || name == "MayReturnNothing" {
            flags.set(name, value);
        }
    }
    flags.remove("undocumented");
    flags
}

impl Merge<'_> {
    fn copy<E: Entry>(&mut self) {
        for name in self.base.names::<E>("") {
            if let Some(entry) = self.base.get::<E>(name) {
                self.draft.put(name, entry);
            }
        }
    }

    /// Merges one kind of entry. `combine` gets both sides, and gives `None` for one that is gone.
    fn kind<E: Entry>(
        &mut self,
        docs: &BTreeMap<String, E>,
        combine: fn(&Self, Option<&E>, Option<&E>) -> Option<E>,
    ) {
        let absent: BTreeSet<&str> = self.base.absent::<E>().collect();
        let mut names: BTreeSet<&str> = self.base.names::<E>("").collect();
        names.extend(docs.keys().map(String::as_str));
        for name in names {
            let base = self.base.get::<E>(name);
            // The classic flavors share their documentation, so it proves only what is new in it.
            let is_doubted = self.newer == Newer::Base || absent.contains(name);
            if base.is_none() && is_doubted && !corrections::is_wherever_documented(name) {
                self.draft.put_absent::<E>(name);
            } else if let Some(entry) = combine(self, base, docs.get(name)) {
                self.draft.put(name, &entry);
            }
        }
    }

    /// Whether an entry that the documentation lacks was in an older one, and so has been removed.
    fn is_removed(&self, base: &Flags) -> bool {
        self.newer == Newer::Docs && !base.has("undocumented")
    }

    /// The newer list, with what the other one knows about the same fields.
    fn fields(&self, base: Option<&[Field]>, doc: &[Field]) -> Vec<Field> {
        let Some(base) = base else {
            return doc.to_vec();
        };
        let names = if self.newer == Newer::Base { base } else { doc };
        let combine = |named: &Field| {
            let find = |list: &[Field]| list.iter().find(|f| f.name == named.name).cloned();
            let (Some(base), Some(doc)) = (find(base), find(doc)) else {
                return named.clone();
            };
            Field {
                ty: match (&base.ty, &doc.ty) {
                    (Type::String | Type::Table, Type::Id | Type::Any) => doc.ty,
                    // The base says "string" of a named type that it does not know.
                    (Type::String, Type::Table | Type::Number) => doc.ty,
                    (Type::Any, _) | (_, Type::Any) => base.ty,
                    _ => named.ty.clone(),
                },
                nilable: base.nilable || doc.nilable && base.default.is_none(),
                default: doc.default.or(base.default),
                flags: doc.flags,
                ..named.clone()
            }
        };
        names.iter().map(combine).collect()
    }

    fn function(&self, base: Option<&Function>, doc: Option<&Function>) -> Option<Function> {
        let mut function = match doc {
            Some(doc) => {
                let arguments = base.and_then(|base| base.arguments.as_deref());
                let results = base.and_then(|base| base.results.as_deref());
                Function {
                    name: base.unwrap_or(doc).name.clone(),
                    arguments: Some(self.fields(arguments, doc.arguments())),
                    results: Some(self.fields(results, doc.results())),
                    flags: flags(base.map(|base| &base.flags), &doc.flags),
                }
            }
            None => {
                let mut function = base.filter(|base| !self.is_removed(&base.flags))?.clone();
                function.flags.set("undocumented", "");
                function
            }
        };
        corrections::apply(self.base.flavor(), &mut function);
        Some(function)
    }

    fn event(&self, base: Option<&Event>, doc: Option<&Event>) -> Option<Event> {
        let Some(doc) = doc else {
            let mut event = base.filter(|base| !self.is_removed(&base.flags))?.clone();
            event.flags.set("undocumented", "");
            return Some(event);
        };
        Some(Event {
            name: doc.name.clone(),
            payload: self.fields(base.map(|base| &base.payload[..]), &doc.payload),
            flags: flags(base.map(|base| &base.flags), &doc.flags),
        })
    }

    fn structure(&self, base: Option<&Structure>, doc: Option<&Structure>) -> Option<Structure> {
        let mut structure = base.or(doc)?.clone();
        if let (Some(base), Some(doc)) = (base, doc) {
            structure.fields = self.fields(Some(&base.fields), &doc.fields);
        }
        Some(structure)
    }

    fn enumeration(&self, base: Option<&Enumeration>, doc: Option<&Enumeration>) -> Option<Enumeration> {
        // The documentation gives numbers where the client has strings of 64 bits.
        let is_wide = base.is_some_and(Enumeration::is_wide);
        match self.newer {
            Newer::Docs | Newer::Unknown if !is_wide => doc.or(base).cloned(),
            _ => base.cloned(),
        }
    }

    fn constants(&self, base: Option<&Constants>, doc: Option<&Constants>) -> Option<Constants> {
        let mut constants = base.or(doc)?.clone();
        // The documentation cannot give every value, so it only adds to those of the base.
        if let (Newer::Docs | Newer::Unknown, Some(doc)) = (self.newer, doc) {
            let is_documented = |name: &str| doc.members.iter().any(|member| member.0 == name);
            constants.members.retain(|member| !is_documented(&member.0));
            constants.members.extend(doc.members.iter().cloned());
        }
        Some(constants)
    }

    /// Gives each class a line for the methods that it adds or that differ from its parents'.
    fn methods(&mut self, docs: &Documented) {
        let absent: BTreeSet<&str> = self.base.absent::<Method>().collect();
        let lineage = |class: &Class| self.base.lineage(&class.name);
        let mut lineages: Vec<_> = self.base.all::<Class>().map(lineage).collect();
        lineages.sort_by_key(Vec::len);

        for lineage in lineages {
            let class = &lineage[0].name;
            let documented = |class: &'static Class| {
                let names = class.flags.list("documented");
                names.filter_map(|name| docs.methods.get(name))
            };
            let mut names = BTreeSet::from_iter(self.base.method_names(class));
            names.extend(documented(lineage[0]).flat_map(|list| list.keys().map(String::as_str)));

            for name in names {
                let full_name = format!("{class}:{name}");
                let base = self.base.method_in(&lineage, name);
                if base.is_none() && (self.newer == Newer::Base || absent.contains(&*full_name)) {
                    self.draft.put_absent::<Method>(&full_name);
                    continue;
                }
                let mut lists = lineage.iter().flat_map(|class| documented(class));
                let doc = lists.find_map(|list| list.get(name));
                let doc = doc.map(|doc| Function { name: full_name.clone(), ..doc.clone() });
                let Some(method) = self.function(base, doc.as_ref()).map(Method) else {
                    continue;
                };
                let inherited = lineage[1..].iter().find_map(|parent| {
                    let facts = self.draft.facts::<Method>(&format!("{}:{name}", parent.name));
                    facts.filter(|&facts| facts != wowlua_api::ABSENT)
                });
                if inherited != Some(&method.facts()) {
                    self.draft.put(&full_name, &method);
                }
            }
        }
    }
}
