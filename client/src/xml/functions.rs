//! `C_XMLUtil`: what Lua can learn about templates.

use wowlua_ui::xml::Element;
use wowlua_vm::{Context, IntoLua, Result, Table, TableHandle, Value};

use super::templates::{self, Lineage, Source};
use crate::api::{OrNothing, api, structure};
use crate::builtin;

fn key_value<'gc>(cx: Context<'gc>, pair: &Element) -> Result<Table<'gc>> {
    let field = |name, default| (name, pair.attribute(name).unwrap_or(default).into_lua(cx));
    let fields = [field("key", ""), field("keyType", "string"), field("type", "string"), field("value", "")];
    structure(cx, "XMLTemplateKeyValue", &fields)
}

/// The size and the key-values include what the template inherits.
fn describe<'gc>(cx: Context<'gc>, own: Source, lineage: &Lineage) -> Result<Table<'gc>> {
    let children = |tag| {
        let children = lineage.sources().flat_map(|source| &source.definition.element.children);
        children.filter(move |child| child.is(tag))
    };
    let extent = |axis| children("Size").rev().find_map(|size| wowlua_xml::nested(size, axis)).unwrap_or(0.0);
    let pairs = children("KeyValues").flat_map(|list| &list.children).map(|pair| key_value(cx, pair));
    let element = &own.definition.element;
    let fields = [
        ("type", element.name.as_str().into_lua(cx)),
        ("width", extent("x").into()),
        ("height", extent("y").into()),
        ("keyValues", Table::from_items(cx, pairs.collect::<Result<Vec<_>>>()?).into()),
        ("inherits", element.attribute("inherits").into_lua(cx)),
        ("sourceLocation", format!("{}:{}", own.file.name(), own.line()).into_lua(cx)),
    ];
    structure(cx, "XMLTemplateInfo", &fields)
}

fn summarize<'gc>(cx: Context<'gc>, own: Source) -> Result<Table<'gc>> {
    let name: Value = own.definition.name.as_deref().into_lua(cx);
    structure(
        cx,
        "XMLTemplateListInfo",
        &[("name", name), ("type", own.definition.element.name.as_str().into_lua(cx))],
    )
}

api! {
    fn C_XMLUtil.GetTemplateInfo(client: &Client, name: String) -> Result<OrNothing<TableHandle>> {
        let Some(template) = templates::find(client, &name)? else { return Ok(OrNothing(None)) };
        let Some(own) = template.source() else { return Ok(OrNothing(None)) };
        let mut lineage = Lineage::default();
        lineage.add(client, template.clone())?;
        client.lua.enter(|cx| Ok(OrNothing(Some(TableHandle::new(cx, describe(cx, own, &lineage)?)))))
    }

    fn DoesTemplateExist(client: &Client, name: String) -> Result<bool> {
        Ok(templates::find(client, &name)?.is_some())
    }

    fn C_XMLUtil.GetTemplates(client: &Client) -> Result<TableHandle> {
        let definitions = wowlua_builtin::definitions(client.state.config.flavor);
        for name in definitions.filter_map(|definition| definition.name.strip_circumfix('<', '>')) {
            builtin::load_template(client, name)?;
        }
        let templates = client.state.xml.templates.all();
        let mut sources: Vec<_> = templates.iter().filter_map(|template| template.source()).collect();
        // The built-in ones are registered in the order of their first use, which must not show.
        sources.sort_by_key(|source| &source.definition.name);
        client.lua.enter(|cx| {
            let list = sources.iter().map(|&source| summarize(cx, source)).collect::<Result<Vec<_>>>()?;
            Ok(TableHandle::new(cx, Table::from_items(cx, list)))
        })
    }
}
