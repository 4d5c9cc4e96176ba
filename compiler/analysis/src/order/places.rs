//! The places where a program keeps things: variables, and constant paths of fields below them.

use std::rc::Rc;

use ahash::AHashMap;
use smallvec::SmallVec;
use wowlua_syntax::{Strings, Symbol};

use crate::program::{Item, UnitId};

/// Longer paths, longer chains of aliases and more aliases than these are not followed.
const MAX_KEYS: u8 = 12;
const MAX_HOPS: u32 = 40;
const MAX_ALIASES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place(u32);

/// An index into the bodies of functions and files.
pub(super) type BodyId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Root {
    Globals,
    /// The addon's table, which each file gets as its second argument.
    Namespace,
    /// The exports of a unit.
    Module(UnitId),
    /// A function, class or enum that is nil until its declaration has run.
    Hoisted(Item),
    Local,
}

/// What a place may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Function(BodyId),
    /// What another place holds, or an instance or a subclass of it.
    Alias(Place),
}

struct Node {
    above: Option<(Place, Symbol)>,
    root: Root,
    keys: u8,
    values: SmallVec<Value, 1>,
}

#[derive(Default)]
pub(super) struct Places {
    nodes: Vec<Node>,
    fields: AHashMap<(Place, Symbol), Place>,
    aliases: AHashMap<Place, Rc<[Place]>>,
}

impl Places {
    fn add(&mut self, above: Option<(Place, Symbol)>, root: Root, keys: u8) -> Place {
        self.nodes.push(Node { above, root, keys, values: SmallVec::new() });
        Place(self.nodes.len() as u32 - 1)
    }

    fn node(&self, place: Place) -> &Node {
        &self.nodes[place.0 as usize]
    }

    pub fn new_root(&mut self, root: Root) -> Place {
        self.add(None, root, 0)
    }

    pub fn field(&mut self, of: Place, key: Symbol) -> Option<Place> {
        if let Some(&known) = self.fields.get(&(of, key)) {
            return Some(known);
        }
        let &Node { root, keys, .. } = self.node(of);
        let place = (keys < MAX_KEYS).then(|| self.add(Some((of, key)), root, keys + 1))?;
        self.fields.insert((of, key), place);
        Some(place)
    }

    pub fn root(&self, place: Place) -> Root {
        self.node(place).root
    }

    /// Whether other files can reach it by name.
    pub fn is_shared(&self, place: Place) -> bool {
        matches!(self.root(place), Root::Globals | Root::Namespace) && self.node(place).keys > 0
    }

    pub fn key(&self, place: Place) -> Option<Symbol> {
        Some(self.node(place).above?.1)
    }

    pub fn parent(&self, place: Place) -> Option<Place> {
        Some(self.node(place).above?.0)
    }

    /// The place and those above it, from the inside out.
    pub fn prefixes(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |&place| self.parent(place))
    }

    pub fn describe(&self, place: Place, strings: &Strings) -> String {
        let keys = self.prefixes(place).filter_map(|place| self.key(place));
        let mut words: Vec<_> = keys.map(|key| String::from_utf8_lossy(strings.get(key))).collect();
        words.extend((self.root(place) == Root::Namespace).then_some("ns".into()));
        words.reverse();
        words.join(".")
    }

    pub fn store(&mut self, place: Place, value: Value) {
        let values = &mut self.nodes[place.0 as usize].values;
        if values.len() < MAX_ALIASES && !values.contains(&value) {
            values.push(value);
        }
    }

    /// The function that a place holds, if it is only ever given that one.
    pub fn only_function(&self, place: Place) -> Option<BodyId> {
        match self.node(place).values[..] {
            [Value::Function(body)] => Some(body),
            _ => None,
        }
    }

    /// Every function that a place may hold. Nothing may be stored after this is first asked.
    pub fn functions(&mut self, place: Place) -> Vec<BodyId> {
        let aliases = self.aliases(place, 0);
        let values = aliases.iter().flat_map(|&alias| &self.node(alias).values);
        values
            .filter_map(|value| if let Value::Function(body) = value { Some(*body) } else { None })
            .collect()
    }

    /// The places that may hold the same as this one, which is among them.
    fn aliases(&mut self, place: Place, hops: u32) -> Rc<[Place]> {
        if let Some(known) = self.aliases.get(&place) {
            return known.clone();
        }
        if hops == MAX_HOPS {
            return [place].into();
        }
        // This is the answer for a cycle of aliases.
        self.aliases.insert(place, [place].into());
        let mut found = vec![place];
        if let Some((parent, key)) = self.node(place).above {
            let others = self.aliases(parent, hops + 1);
            found.extend(
                others.iter().filter(|&&it| it != parent).filter_map(|&it| self.fields.get(&(it, key))),
            );
        }
        for value in found.iter().flat_map(|&it| self.node(it).values.clone()).collect::<Vec<_>>() {
            let Value::Alias(other) = value else { continue };
            for &alias in self.aliases(other, hops + 1).iter() {
                if found.len() < MAX_ALIASES && !found.contains(&alias) {
                    found.push(alias);
                }
            }
        }
        self.aliases.insert(place, found.as_slice().into());
        found.into()
    }
}
