//! Puts the saved variables back as they were before a logout.
//!
//! A file's later tests go on in the client that a reloading test has logged out of. Addons tidy
//! their saved variables at logout, as by taking out every default, and then count on not running again.

use std::collections::HashSet;

use wowlua_client::Client;
use wowlua_vm::{TableHandle, Value, ValueHandle};

struct Contents {
    table: TableHandle,
    entries: Vec<(ValueHandle, ValueHandle)>,
    metatable: Option<TableHandle>,
}

pub(super) struct Checkpoint {
    globals: Vec<(String, ValueHandle)>,
    tables: Vec<Contents>,
}

impl Checkpoint {
    pub fn take(client: &Client) -> Self {
        let tocs = client.state.config.addons.addons().iter().map(|addon| &addon.toc);
        let names = tocs.flat_map(|toc| toc.saved_variables.iter().chain(&toc.saved_variables_per_character));
        client.lua.enter(|cx| {
            let handle = |value| ValueHandle::new(cx, value);
            let globals: Vec<_> =
                names.map(|name| (name.clone(), handle(cx.globals().peek(cx, name)))).collect();
            let mut waiting: Vec<Value> = globals.iter().map(|(_, value)| value.value(cx)).collect();
            let (mut tables, mut seen) = (Vec::new(), HashSet::new());
            while let Some(value) = waiting.pop() {
                let is_data = wowlua_client::inspect::widget_of(cx, value).is_none();
                let Some(table) = value.as_table().filter(|_| is_data && seen.insert(value.serial())) else {
                    continue;
                };
                waiting.extend(table.entries(cx).map(|(_, value)| value));
                tables.push(Contents {
                    table: TableHandle::new(cx, table),
                    entries: table.entries(cx).map(|(key, value)| (handle(key), handle(value))).collect(),
                    metatable: table.metatable().map(|metatable| TableHandle::new(cx, metatable)),
                });
            }
            Self { globals, tables }
        })
    }

    pub fn restore(self, client: &Client) {
        client.lua.enter(|cx| {
            for Contents { table, entries, metatable } in self.tables {
                let table = table.fetch(cx);
                let keys: Vec<_> = table.entries(cx).map(|(key, _)| key).collect();
                keys.into_iter().for_each(|key| table.poke(cx, key, Value::NIL));
                entries.into_iter().for_each(|(key, value)| table.poke(cx, key, value));
                table.set_metatable(metatable.map(|metatable| metatable.fetch(cx)));
            }
            self.globals.into_iter().for_each(|(name, value)| cx.globals().poke(cx, name, value));
        });
    }
}
