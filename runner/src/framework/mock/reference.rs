//! The reference page of the controls, from their declarations and the schemas of their data.

use std::fmt::Write;

use indexmap::IndexSet;
use schemars::SchemaGenerator;
use serde_json::Value;

use super::{Control, SUBJECTS};

const INTRODUCTION: &str = "\
# The controls of `wowlua:mock`

<!-- Generated from the controls' declarations: WOWLUA_UPDATE_DOCS=1 cargo test -p wowlua --lib reference -->

[Testing](testing.md) shows how tests use them, and [The world](world.md) has the rules behind them.
A `?` marks what may be left out. Every field of a table may be left out, unless it is marked as required.
";

/// A schema as a `.wowlua` annotation spells its type. Nil is left out.
pub(super) fn spell(schema: &Value) -> String {
    let join = |parts: Vec<String>| {
        let distinct: IndexSet<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Vec::from_iter(distinct).join(" | ")
    };
    if let Some(name) = schema["$ref"].as_str() {
        return name.rsplit('/').next().unwrap_or(name).to_owned();
    }
    if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        return join(choices.iter().map(spell).collect());
    }
    if let Some(words) = schema["enum"].as_array() {
        return join(words.iter().filter(|word| !word.is_null()).map(Value::to_string).collect());
    }
    if let Some(word) = schema.get("const") {
        return word.to_string();
    }
    let kinds = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    join(kinds.iter().map(|kind| spell_kind(kind.as_str().unwrap_or("any"), schema)).collect())
}

fn spell_kind(kind: &str, schema: &Value) -> String {
    match kind {
        "null" => String::new(),
        "integer" => "number".to_owned(),
        "array" => match spell(&schema["items"]) {
            item if item.contains(" | ") => format!("({item})[]"),
            item => item + "[]",
        },
        "object" => {
            let first = |key: &str| schema[key].as_object().and_then(|fields| fields.values().next());
            let (key, value) = match first("patternProperties") {
                // A key such as a power's token may be given as its number too.
                Some(value) if schema["additionalProperties"].is_object() => ("string | number", value),
                Some(value) => ("number", value),
                None => ("string", first("properties").unwrap_or(&schema["additionalProperties"])),
            };
            format!("{{ [{key}]: {} }}", spell(value))
        }
        kind => kind.to_owned(),
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn signature(control: &Control) -> String {
    let (receiver, parameters) = match (control.path, control.parameters) {
        ([_, _], [receiver, rest @ ..]) => (format!("{}:", receiver.name), rest),
        (_, all) => ("mock.".to_owned(), all),
    };
    let parameters: Vec<_> = parameters.iter().map(|it| format!("{}: {}", it.name, (it.kind)())).collect();
    let call = if control.is_field { String::new() } else { format!("({})", parameters.join(", ")) };
    let results = Some((control.results)()).filter(|results| results != "()");
    let name = control.path.last().copied().unwrap_or_default();
    format!("{receiver}{name}{call}{}", results.map(|results| format!(": {results}")).unwrap_or_default())
}

fn write_type(page: &mut String, name: &str, schema: &Value) -> std::fmt::Result {
    let about = |schema: &Value| one_line(schema["description"].as_str().unwrap_or_default());
    write!(page, "\n### {name}\n")?;
    if !about(schema).is_empty() {
        write!(page, "\n{}\n", about(schema))?;
    }
    let Some(fields) = schema["properties"].as_object() else {
        return if schema["type"] == "string" && schema["enum"].is_null() {
            Ok(())
        } else {
            write!(page, "\n`{}`\n", spell(schema))
        };
    };
    page.push_str("\n| Field | Type | Meaning |\n|---|---|---|\n");
    for (field, about_field) in fields {
        let is_required =
            schema["required"].as_array().is_some_and(|required| required.iter().any(|it| it == field));
        let meaning =
            one_line(&format!("{} {}", if is_required { "Required." } else { "" }, about(about_field)));
        writeln!(page, "| `{field}` | `{}` | {meaning} |", spell(about_field).replace('|', "\\|"))?;
    }
    Ok(())
}

/// The page, in Markdown.
pub fn page() -> String {
    let (mut page, mut generator) = (INTRODUCTION.to_owned(), SchemaGenerator::default());
    // Writing to a string cannot fail.
    for subject in SUBJECTS {
        let _ = write!(page, "\n## {}\n", subject.title);
        for control in subject.controls {
            let lines: Vec<_> =
                control.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
            let _ = write!(page, "\n**`{}`**\n\n{}\n", signature(control), lines.join("\n"));
            control.parameters.iter().for_each(|parameter| (parameter.define)(&mut generator));
        }
    }
    page.push_str("\n## Types\n");
    let mut types: Vec<_> = generator.definitions().iter().collect();
    types.sort_by_key(|(name, _)| *name);
    let _ = types.into_iter().try_for_each(|(name, schema)| write_type(&mut page, name, schema));
    page
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reference_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/mock.md");
        if std::env::var_os("WOWLUA_UPDATE_DOCS").is_some() {
            std::fs::write(path, super::page()).unwrap();
        }
        let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(
            stored == super::page(),
            "docs/mock.md is out of date; its first comment says how to renew it"
        );
    }
}
