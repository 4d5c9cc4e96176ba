//! A widget tree as text: each widget's state, size, points and text, then its regions and children.

use std::collections::HashMap;

use wowlua_client::Client;
use wowlua_client::inspect::{call_method, table_of, text_of, widget_of};
use wowlua_ui::{Kind, Named, WidgetId};
use wowlua_vm::{Result, Value};

use super::{Dump, atom, number};
use crate::framework::show::{is_name, quote_all};

/// How each widget is known among those of its parent: by its key there, or else by its position.
#[derive(Default)]
pub(super) struct Labels(HashMap<WidgetId, String>);

impl<'gc> Dump<'gc> {
    pub(super) fn widget(&mut self, id: WidgetId, is_root: bool) -> Result<()> {
        let client = Client::of(self.cx.lua());
        let kind = client.ui()[id].kind();
        // A position would change with every frame that the addon makes before this one.
        let label = Some(self.label(id))
            .filter(|label| !(label.starts_with('#') || is_root && label.starts_with('.')));
        self.write(kind.object_type())?;
        label.iter().try_for_each(|label| self.write(&format!(" {label}")))?;
        if !kind.is_region() {
            return Ok(());
        }
        let state = match self.ask(id, "IsShown")? {
            shown if shown.is_secret() => "<secret>",
            shown if shown.is_truthy() => "shown",
            _ => "hidden",
        };
        self.write(&format!(
            " {state} {} x {}",
            atom(self.ask(id, "GetWidth")?),
            atom(self.ask(id, "GetHeight")?)
        ))?;

        self.deepen()?;
        self.points(id)?;
        if matches!(kind, Kind::FontString | Kind::EditBox) {
            self.detail("text", text_of(self.cx, id)?)?;
        }
        match kind {
            Kind::Slider | Kind::StatusBar => self.detail("value", self.ask(id, "GetValue")?)?,
            Kind::CheckButton => self.detail("checked", self.ask(id, "GetChecked")?)?,
            _ => {}
        }
        for part in self.parts(id) {
            self.new_line()?;
            self.widget(part, false)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Through the widget's own method, which knows what is secret.
    fn ask(&self, id: WidgetId, method: &str) -> Result<Value<'gc>> {
        Ok(call_method(self.cx, id, method, &[])?.unwrap_or_default())
    }

    fn detail(&mut self, name: &str, value: Value<'gc>) -> Result<()> {
        self.new_line()?;
        self.write(&format!("{name} {}", atom(value)))
    }

    fn points(&mut self, id: WidgetId) -> Result<()> {
        let mut ui = Client::of(self.cx.lua()).ui();
        let (is_secret, parent) = (ui.is_anchoring_secret(id), ui[id].parent());
        let anchors: Vec<_> = ui.anchors(id).collect();
        drop(ui);
        for anchor in anchors {
            let target = match anchor.target {
                None => "screen".into(),
                target if target == parent => "parent".into(),
                Some(target) => self.label(target),
            };
            let offset = [anchor.x, anchor.y].map(|offset| number(offset.into())).join(", ");
            let offset = if is_secret { "<secret>" } else { &offset };
            self.new_line()?;
            self.write(&format!(
                "point {} to {target} {} at {offset}",
                anchor.point.name(),
                anchor.target_point.name()
            ))?;
        }
        Ok(())
    }

    fn parts(&self, id: WidgetId) -> Vec<WidgetId> {
        let ui = Client::of(self.cx.lua()).ui();
        ui.regions(id).chain(ui.children(id)).collect()
    }

    /// `"Name"`, `.key` or `#position`.
    fn label(&mut self, id: WidgetId) -> String {
        let (cx, client) = (self.cx, Client::of(self.cx.lua()));
        if let Some(name) = client.ui()[id].name() {
            return quote_all(name.as_bytes());
        }
        let parent = client.ui()[id].parent().filter(|_| !self.labels.0.contains_key(&id));
        if let Some(parent) = parent {
            let parts = self.parts(parent);
            self.labels
                .0
                .extend(parts.into_iter().zip(1..).map(|(part, position)| (part, format!("#{position}"))));
            for (key, value) in table_of(cx, parent).entries_so_far() {
                let part = widget_of(cx, value).filter(|&part| client.ui()[part].parent() == Some(parent));
                if let Some((part, key)) = part.zip(key.as_str().filter(|key| is_name(key.as_bytes()))) {
                    // Of several keys, the first in the alphabet: their order in the table is chance.
                    let (known, key) = (self.labels.0.entry(part).or_default(), format!(".{key}"));
                    if !known.starts_with('.') || key < *known {
                        *known = key;
                    }
                }
            }
        }
        self.labels.0.get(&id).cloned().unwrap_or("#".into())
    }
}
