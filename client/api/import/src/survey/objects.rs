//! Finds the tables and widgets that can be reached from the globals, and gives each one home.

use std::collections::{HashMap, VecDeque};

use wowlua_client::{Client, inspect};
use wowlua_ui::WidgetId;
use wowlua_vm::{Context, Table, Value};

/// Tables are followed so far below a widget or a global, and only up to this size. Beyond lie the
/// UI's registries and caches, which addons do not read.
const MOST_DEPTH: usize = 3;
const MOST_ENTRIES: usize = 200;

pub(super) struct Object<'gc> {
    pub table: Table<'gc>,
    pub widget: Option<WidgetId>,
    /// The object whose field it is, unless it is a global.
    pub owner: Option<usize>,
    pub key: String,
    /// Empty for a table that is not followed.
    pub fields: Vec<(String, Value<'gc>)>,
    /// Itself, or the nearest widget among its owners.
    holder: Option<WidgetId>,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Objects<'gc> {
    pub all: Vec<Object<'gc>>,
    by_serial: HashMap<Option<u32>, usize>,
    /// Every global, by name.
    pub everything: Vec<(String, Value<'gc>)>,
    /// Those to be written down.
    pub globals: Vec<(String, Value<'gc>)>,
}

/// The fields whose keys are words or whole numbers, sorted.
pub(super) fn fields_of<'gc>(cx: Context<'gc>, table: Table<'gc>) -> Vec<(String, Value<'gc>)> {
    let key_of = |key: Value| match key.as_number() {
        Some(number) => (number.fract() == 0.0 && (0.0..2e9).contains(&number)).then(|| number.to_string()),
        None => key.as_str().map(|_| key.to_string()).filter(|word| {
            !word.starts_with(char::is_numeric)
                && !word.is_empty()
                && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        }),
    };
    let entries = table.entries(cx).filter(|(_, value)| !value.is_secret());
    let mut fields: Vec<_> = entries.filter_map(|(key, value)| Some((key_of(key)?, value))).collect();
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    fields
}

/// The function that makes such a pool.
pub(super) fn pool_maker<'gc>(cx: Context<'gc>, table: Table<'gc>) -> Option<&'static str> {
    let has = |method| table.get::<Value>(cx, method).is_ok_and(|it| it.as_function().is_some());
    let maker = if has("GetOrCreatePool") { "CreateFramePoolCollection" } else { "CreateFramePool" };
    (has("Acquire") && has("ReleaseAll") && inspect::widget_of(cx, table.into()).is_none()).then_some(maker)
}

impl<'gc> Objects<'gc> {
    /// Follows every widget that has a name, and the other globals that are `wanted`.
    pub fn find(cx: Context<'gc>, wanted: impl Fn(&str) -> bool) -> Self {
        let client = Client::of(cx.lua());
        let mut objects = Self { everything: fields_of(cx, cx.globals()), ..Self::default() };
        let (mut named, mut others) = (Vec::new(), Vec::new());
        for (name, value) in objects.everything.clone() {
            let ui = client.ui();
            match inspect::widget_of(cx, value).map(|id| &ui[id]) {
                Some(widget) if widget.forbidden => {}
                Some(widget) if widget.name() == Some(&name) => {
                    named.push((name, value, widget.kind().is_region()))
                }
                _ => {
                    let is_wanted = wanted(&name);
                    others.push((name, value, is_wanted));
                }
            }
        }
        let mut waiting = VecDeque::new();
        for (name, value, is_wanted) in named.into_iter().chain(others) {
            let added = value.as_table().and_then(|table| objects.add(cx, table, None, &name));
            if is_wanted {
                waiting.extend(added);
                objects.globals.push((name, value));
            }
        }
        objects.follow(cx, waiting);
        objects
    }

    /// A widget's home is in its parent if that holds it, and else in the first object that does.
    fn follow(&mut self, cx: Context<'gc>, mut waiting: VecDeque<usize>) {
        let client = Client::of(cx.lua());
        let mut strays = VecDeque::new();
        loop {
            while let Some(at) = waiting.pop_front() {
                let Object { table, widget, holder, depth, .. } = self.all[at];
                let mut fields = fields_of(cx, table);
                let size = fields.iter().filter(|(_, value)| value.as_function().is_none()).count();
                if widget.is_none()
                    && (depth > MOST_DEPTH || size > MOST_ENTRIES || pool_maker(cx, table).is_some())
                {
                    fields.clear();
                }
                for (key, value) in &fields {
                    let Some(inner) = value.as_table() else { continue };
                    match inspect::widget_of(cx, *value) {
                        Some(id) if client.ui()[id].forbidden => {}
                        Some(id) if client.ui()[id].parent() != holder => {
                            strays.push_back((inner, at, key.clone()))
                        }
                        _ => waiting.extend(self.add(cx, inner, Some(at), key)),
                    }
                }
                self.all[at].fields = fields;
            }
            let Some((table, owner, key)) = strays.pop_front() else { return };
            waiting.extend(self.add(cx, table, Some(owner), &key));
        }
    }

    /// `None` if it has a home already.
    fn add(&mut self, cx: Context<'gc>, table: Table<'gc>, owner: Option<usize>, key: &str) -> Option<usize> {
        let at = self.all.len();
        if *self.by_serial.entry(Value::from(table).serial()).or_insert(at) != at {
            return None;
        }
        let (widget, above) = (inspect::widget_of(cx, table.into()), owner.map(|owner| &self.all[owner]));
        let holder = widget.or(above.and_then(|above| above.holder));
        let depth = if widget.is_some() { 0 } else { above.map_or(0, |above| above.depth) + 1 };
        self.all.push(Object {
            table,
            widget,
            owner,
            key: key.to_owned(),
            fields: Vec::new(),
            holder,
            depth,
        });
        Some(at)
    }

    pub fn home_of(&self, table: Table<'gc>) -> Option<usize> {
        self.by_serial.get(&Value::from(table).serial()).copied()
    }

    /// The parent of a widget whose home is in another.
    pub fn stray_parent(&self, cx: Context<'gc>, at: usize) -> Option<usize> {
        let (id, holder) = (self.all[at].widget?, self.all[self.all[at].owner?].holder);
        let parent = Client::of(cx.lua()).ui()[id].parent().filter(|&parent| Some(parent) != holder)?;
        self.home_of(inspect::table_of(cx, parent)).filter(|&parent| !self.lineage(parent).contains(&at))
    }

    /// The object and its owners, up to a global.
    pub fn lineage(&self, at: usize) -> Vec<usize> {
        std::iter::successors(Some(at), |&at| self.all[at].owner).collect()
    }

    /// The keys that lead down a lineage.
    pub fn path(&self, lineage: &[usize]) -> String {
        lineage.iter().rev().map(|&at| &*self.all[at].key).collect::<Vec<_>>().join(".")
    }
}
