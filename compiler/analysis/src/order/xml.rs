//! Stands in for an XML file with Lua that defines and uses the same names on the same lines, so
//! that one analysis orders both.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::constant::is_name;
use crate::modules::{folder_of, join};
use crate::program::compile_lua;

const REFERRING: [&str; 6] = ["inherits", "mixin", "securemixin", "parent", "relativeto", "function"];

#[derive(Default)]
pub(crate) struct Sketch {
    pub lua: Vec<u8>,
    /// The paths that it loads, from the package's folder.
    pub includes: Vec<String>,
}

#[derive(Default)]
struct Element {
    /// Whether it, or one around it, is a template and so runs nothing yet.
    is_virtual: bool,
    mixins: Vec<String>,
}

/// Malformed XML is sketched as far as it goes. The client reports it when it loads.
pub(crate) fn sketch(text: &[u8], path: &str) -> Sketch {
    let (mut sketch, mut open) = (Sketch::default(), Vec::<Element>::new());
    let mut reader = Reader::from_reader(text);
    let (mut counted, mut owed_lines, mut code) = (0, 0isize, None::<Vec<u8>>);
    loop {
        let at = (reader.buffer_position() as usize).min(text.len());
        owed_lines += text[counted..at].iter().filter(|&&byte| byte == b'\n').count() as isize;
        counted = at;
        if code.is_none() && owed_lines > 0 {
            sketch.lua.extend(b"\n".repeat(std::mem::take(&mut owed_lines) as usize));
        }
        match (reader.read_event(), &mut code) {
            (Ok(Event::Start(tag)), _) => {
                let element = sketch.element(&tag, &open, path);
                let name = tag.local_name().as_ref().to_ascii_lowercase();
                code = (name == "script" || (name == "onload" && !element.is_virtual)).then(Vec::new);
                open.push(element);
            }
            (Ok(Event::Empty(tag)), _) => _ = sketch.element(&tag, &open, path),
            (Ok(Event::End(_)), _) => {
                open.pop();
                let body =
                    code.take().map(|code| [b";(function(self, ...) ", &code[..], b"\nend)() "].concat());
                if let Some(body) = body.filter(|body| compile_lua(&body[1..]).is_ok()) {
                    owed_lines -= body.iter().filter(|&&byte| byte == b'\n').count() as isize;
                    sketch.lua.extend(b" do end".iter().chain(&body));
                }
            }
            (Ok(Event::Text(text)), Some(code)) => code.extend(text.as_bytes()),
            (Ok(Event::CData(text)), Some(code)) => code.extend(text.as_bytes()),
            (Ok(Event::GeneralRef(entity)), Some(code)) => {
                code.extend(quick_xml::escape::resolve_xml_entity(&entity).unwrap_or("?").bytes());
            }
            (Ok(Event::Eof) | Err(_), _) => return sketch,
            (Ok(_), _) => {}
        }
    }
}

fn is_path(text: &str) -> bool {
    text.split('.').all(|part| is_name(part.as_bytes()))
}

impl Sketch {
    fn element(&mut self, tag: &BytesStart, open: &[Element], path: &str) -> Element {
        let kind = tag.local_name().as_ref().to_ascii_lowercase();
        let mut element =
            Element { is_virtual: open.last().is_some_and(|it| it.is_virtual), mixins: Vec::new() };
        let mut own_name = None;
        for attribute in tag.attributes().flatten() {
            let (key, value) = (attribute.key.as_ref().to_ascii_lowercase(), &*attribute.value);
            let names = || value.split([',', ' ']).filter(|name| is_path(name));
            let runs = kind == "onload" && !element.is_virtual;
            match key.as_str() {
                "virtual" | "intrinsic" => element.is_virtual |= value.eq_ignore_ascii_case("true"),
                "file" if kind == "script" || kind == "include" => {
                    self.includes.extend(join(folder_of(path), value))
                }
                "name" if kind != "attribute" && kind != "binding" => {
                    own_name = names().next().map(String::from)
                }
                "function" if runs => names().for_each(|name| self.write(format!("{name}()"))),
                "method" if runs && is_path(value) => {
                    let mixins = open.iter().rev().nth(1).map_or(&[][..], |frame| &frame.mixins);
                    mixins.iter().for_each(|mixin| self.write(format!("{mixin}.{value}()")));
                }
                _ if REFERRING.contains(&key.as_str()) => {
                    names().for_each(|name| self.write(format!("do local _ = {name} end")));
                    element.mixins.extend(names().filter(|_| key.ends_with("mixin")).map(String::from));
                }
                _ => {}
            }
        }
        if let Some(name) = own_name {
            self.write(format!("{name} = {{}}"));
        }
        element
    }

    fn write(&mut self, statement: String) {
        self.lua.extend(statement.bytes().chain(*b" "));
    }
}
