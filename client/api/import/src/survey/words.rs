//! Writes the objects that were found as shapes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use wowlua_api::Flavor;
use wowlua_builtin::strings;
use wowlua_client::{Client, inspect};
use wowlua_ui::{Kind, WidgetId};
use wowlua_vm::{Context, Table, Value};

use super::objects::{Objects, fields_of, pool_maker};
use crate::builtin::Values;

/// A longer string is no token, and neither is one with a space.
const LONGEST_WORD: usize = 48;

struct Mixin<'a> {
    name: &'a str,
    methods: Vec<(String, Option<u32>)>,
}

pub(super) struct Writer<'a, 'gc> {
    cx: Context<'gc>,
    objects: &'a Objects<'gc>,
    shapes: &'a mut Values,
    /// The names of global functions, by their serial numbers.
    functions: HashMap<Option<u32>, &'a str>,
    /// The names of global strings, by their text.
    texts: HashMap<String, &'static str>,
    mixins: Vec<Mixin<'a>>,
    /// For each key, the mixins that have it.
    mixins_with: HashMap<String, Vec<usize>>,
}

impl<'a, 'gc> Writer<'a, 'gc> {
    pub fn new(cx: Context<'gc>, objects: &'a Objects<'gc>, flavor: Flavor, shapes: &'a mut Values) -> Self {
        let globals = || objects.everything.iter().rev();
        let functions = globals().filter(|(_, value)| value.as_function().is_some());
        let mixins = globals().filter(|(name, _)| name.contains("Mixin")).filter_map(|(name, value)| {
            let table = value.as_table().filter(|_| inspect::widget_of(cx, *value).is_none())?;
            let methods = fields_of(cx, table).into_iter().filter(|(_, value)| value.as_function().is_some());
            Some(Mixin { name, methods: methods.map(|(key, value)| (key, value.serial())).collect() })
        });
        let (mixins, mut mixins_with) = (mixins.collect::<Vec<_>>(), HashMap::<_, Vec<_>>::new());
        for (at, mixin) in mixins.iter().enumerate() {
            mixin.methods.iter().for_each(|(key, _)| mixins_with.entry(key.clone()).or_default().push(at));
        }
        let texts = strings::names(flavor).filter_map(|name| Some((strings::get(name, flavor)?, name)));
        Self {
            cx,
            objects,
            shapes,
            functions: functions.map(|(name, value)| (value.serial(), &**name)).collect(),
            texts: texts.collect(),
            mixins,
            mixins_with,
        }
    }

    /// The rows of these globals. A widget that `is_outlined` needs one only for its fields, and its parent
    /// is named only if that one's global `may_be_parent`.
    pub fn globals(
        &mut self,
        globals: &[(String, Value<'gc>)],
        is_outlined: impl Fn(&str) -> bool,
        may_be_parent: impl Fn(&str) -> bool,
    ) -> Values {
        let rows = globals.iter().filter_map(|(name, value)| {
            let home = value.as_table().and_then(|table| self.objects.home_of(table));
            let object = home.map(|home| &self.objects.all[home]).filter(|it| it.key == *name);
            if object.is_some_and(|it| it.widget.is_some() && it.fields.len() <= 1) && is_outlined(name) {
                return None;
            }
            let word = self.value(None, name, *value)?;
            let parent = self.parent_of(*value).filter(|_| word.starts_with('@'));
            let parent = parent.filter(|path| path.split('.').next().is_some_and(&may_be_parent));
            Some((name.clone(), parent.map_or(word.clone(), |parent| format!("{word} ^{parent}"))))
        });
        rows.collect()
    }

    /// The path to the nearest of a widget's ancestors that has one.
    fn parent_of(&self, value: Value<'gc>) -> Option<String> {
        let id = inspect::widget_of(self.cx, value)?;
        let ancestors: Vec<_> = Client::of(self.cx.lua()).ui().lineage(id).skip(1).collect();
        let home = ancestors.into_iter().find_map(|id| self.objects.home_of(inspect::table_of(self.cx, id)));
        Some(home.map_or("UIParent".into(), |home| self.objects.path(&self.objects.lineage(home))))
    }

    fn value(&mut self, owner: Option<usize>, key: &str, value: Value<'gc>) -> Option<String> {
        if let Some(number) = value.as_number() {
            return number.is_finite().then(|| ((number * 1e4).round() / 1e4).to_string());
        }
        if let Some(table) = value.as_table() {
            return self.table(owner, key, table);
        }
        if value.as_function().is_some() {
            let global = self.functions.get(&value.serial()).filter(|&&name| owner.is_some() || name != key);
            let method = || self.method(owner?, value).map(|name| format!("~{name}"));
            return Some(global.map(|name| format!(">{name}")).or_else(method).unwrap_or("()".into()));
        }
        let Some(text) = value.as_str().map(|_| value.to_string()) else {
            return value.as_boolean().map(|flag| flag.to_string());
        };
        let is_word = text.len() <= LONGEST_WORD && text.chars().all(|c| c.is_ascii_graphic());
        let is_wording =
            !is_word || text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        let global = self.texts.get(&text).filter(|_| is_wording);
        global.map(|name| format!(">{name}")).or_else(|| is_word.then(|| format!("\"{text}")))
    }

    /// The name of a function among the methods of the owner's type.
    fn method(&self, owner: usize, function: Value<'gc>) -> Option<String> {
        let object = &self.objects.all[owner];
        object.widget.and(function.as_function()).filter(|function| function.is_native())?;
        let methods = object.table.metatable()?.peek(self.cx, "__index").as_table()?;
        methods.entries_so_far().find(|(_, method)| *method == function).map(|(name, _)| name.to_string())
    }

    fn table(&mut self, owner: Option<usize>, key: &str, table: Table<'gc>) -> Option<String> {
        let objects = self.objects;
        let home = objects.home_of(table)?;
        if objects.all[home].owner == owner && objects.all[home].key == key {
            return pool_maker(self.cx, table)
                .map(|maker| format!("*{maker}"))
                .or_else(|| Some(self.shape(home)));
        }
        Some(self.path(owner, home))
    }

    /// The way from one object, or from the globals, to another.
    fn path(&self, owner: Option<usize>, home: usize) -> String {
        let objects = self.objects;
        let (there, here) =
            (objects.lineage(home), owner.map(|owner| objects.lineage(owner)).unwrap_or_default());
        let shared =
            here.iter().enumerate().find_map(|(up, at)| Some((up, there.iter().position(|it| it == at)?)));
        match shared {
            Some((up, 0)) => format!("<{up}"),
            Some((up, down)) => format!("<{up}.{}", objects.path(&there[..down])),
            // Naming the global as `$` lets the buttons of a row share their shape.
            None => match (objects.path(&there), here.last().map(|&root| &objects.all[root].key)) {
                (path, Some(root)) if path.starts_with(root) => format!(">${}", &path[root.len()..]),
                (path, _) => format!(">{path}"),
            },
        }
    }

    fn shape(&mut self, at: usize) -> String {
        let object = &self.objects.all[at];
        let mut words = object.widget.map(|id| self.widget(id)).unwrap_or_default();
        words.extend(
            self.objects
                .stray_parent(self.cx, at)
                .map(|parent| format!("^{}", self.path(object.owner, parent))),
        );
        // A widget's handle is its first field.
        let mut fields: Vec<_> =
            object.fields.iter().filter(|it| object.widget.is_none() || it.0 != "0").collect();
        while let Some(mixin) = self.best_mixin(&object.fields, &fields) {
            words.push(format!("+{}", mixin.name));
            fields.retain(|(key, _)| mixin.methods.binary_search_by(|method| method.0.cmp(key)).is_err());
        }
        for (key, value) in fields {
            words.extend(self.value(Some(at), key, *value).map(|word| format!("{key}={word}")));
        }
        let words = words.join(" ");
        // FNV-1a, so that a shape keeps its name from one survey to the next.
        let hash = words.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        let name = format!("@{:010x}", hash >> 24);
        assert_eq!(
            *self.shapes.entry(name.clone()).or_insert_with(|| words.clone()),
            words,
            "two shapes share a name"
        );
        name
    }

    /// Of the mixins whose keys are `all` there, the one that accounts for most of the functions that are `left`.
    fn best_mixin(&self, all: &[(String, Value)], left: &[&(String, Value)]) -> Option<&Mixin<'a>> {
        let functions = left.iter().filter(|(_, value)| value.as_function().is_some());
        let functions: BTreeMap<_, _> = functions.map(|(key, value)| (&**key, value.serial())).collect();
        let candidates = functions.keys().filter_map(|&key| self.mixins_with.get(key)).flatten();
        let candidates = candidates.collect::<BTreeSet<_>>().into_iter().map(|&at| &self.mixins[at]);
        let has = |key: &String| all.binary_search_by(|field| field.0.cmp(key)).is_ok();
        let whole = candidates.filter(|mixin| mixin.methods.iter().all(|(key, _)| has(key)));
        let scored = whole.map(|mixin| {
            let found =
                mixin.methods.iter().filter_map(|(key, serial)| Some(functions.get(&**key)? == serial));
            ((found.clone().count(), found.filter(|&is_same| is_same).count()), mixin)
        });
        // A secure mixin gives copies of its functions, so enough of its keys will do.
        scored.filter(|&((keys, same), _)| same > 0 || keys > 4).max_by_key(|it| it.0).map(|it| it.1)
    }

    fn widget(&self, id: WidgetId) -> Vec<String> {
        let (cx, table) = (self.cx, inspect::table_of(self.cx, id));
        let number = table.get::<Value>(cx, "GetID").and_then(|method| cx.call::<f64>(method, table));
        let client = Client::of(cx.lua());
        let ui = client.ui();
        let kind: Kind = ui[id].kind();
        let (width, height) = if kind.is_region() { ui.set_size_of(id) } else { (0.0, 0.0) };
        let words = [
            Some(format!(":{}", kind.object_type())),
            number.ok().filter(|&number| number != 0.0).map(|number| format!("%{number}")),
            (width > 0.0 && height > 0.0).then(|| format!("={width:.0}x{height:.0}")),
            (kind.is_region() && !ui[id].is_shown()).then(|| "!hidden".into()),
            ui.is_explicitly_protected(id).then(|| "!protected".into()),
        ];
        words.into_iter().flatten().collect()
    }
}
