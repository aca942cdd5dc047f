//! Writes a suggestion as an inputs file, laid out for reading: what fits on a line stays on one.

use spv2sl::render::{Input, Shape, Suggestion};

use crate::cli::render::{DRAW, PATTERN, REPEAT, SAMPLERS};

const LINE: usize = 100;

enum Json {
    /// As it is printed.
    Atom(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// `mesh` names the caller's own.
pub fn of(suggestion: &Suggestion, mesh: Option<String>) -> String {
    let mut entries = vec![(DRAW.to_owned(), draw(suggestion, mesh))];
    entries.extend(suggestion.inputs.iter().map(|(key, input)| (key.clone(), value(input))));
    if !suggestion.samplers.is_empty() {
        let samplers = suggestion.samplers.iter().map(|(key, sampler)| {
            let modes = serde_json::json!(sampler);
            let modes = modes.as_object().into_iter().flatten().map(|(name, mode)| (name.clone(), atom(mode)));
            (key.clone(), Json::Object(modes.collect()))
        });
        entries.push((SAMPLERS.to_owned(), Json::Object(samplers.collect())));
    }
    Json::Object(entries).on_lines(0) + "\n"
}

fn draw(suggestion: &Suggestion, mesh: Option<String>) -> Json {
    let mut entries = vec![("size", Json::List(vec![atom(suggestion.size.0), atom(suggestion.size.1)]))];
    if let Some(shape) = &suggestion.shape {
        entries.push(match shape {
            Shape::Vertices(count) => ("vertices", atom(count)),
            Shape::Quad => ("mesh", atom("quad")),
            Shape::Cube => ("mesh", atom("cube")),
            Shape::Sphere => ("mesh", atom("sphere")),
            _ => ("mesh", atom(mesh)),
        });
        let attributes = suggestion.attributes.iter().map(|(input, attribute)| (input.clone(), atom(attribute)));
        let per_instance = suggestion.per_instance.iter().map(|(input, values)| (input.clone(), list(values)));
        entries.extend([
            ("attributes", Json::Object(attributes.collect())),
            ("topology", atom(suggestion.topology)),
            ("instances", atom(suggestion.instances)),
            ("per_instance", Json::Object(per_instance.collect())),
            ("cull", atom(spv2sl::render::Cull::default())),
            ("depth_test", atom(spv2sl::render::DepthTest::default())),
        ]);
    }
    entries.retain(|(_, json)| !matches!(json, Json::Object(members) if members.is_empty()));
    Json::Object(entries.into_iter().map(|(key, json)| (key.to_owned(), json)).collect())
}

fn atom(value: impl serde::Serialize) -> Json {
    Json::Atom(serde_json::json!(value).to_string())
}

fn list(items: &[Input]) -> Json {
    Json::List(items.iter().map(value).collect())
}

fn value(input: &Input) -> Json {
    match input {
        Input::Number(number) => Json::Atom(number.to_string()),
        Input::Bool(truth) => atom(truth),
        Input::Pattern(pattern) => atom(format!("{PATTERN}{pattern}")),
        Input::Repeat(items) => Json::Object(vec![(REPEAT.to_owned(), list(items))]),
        Input::Members(members) => Json::Object(members.iter().map(|(name, it)| (name.clone(), value(it))).collect()),
        Input::List(items) => list(items),
        _ => atom(()),
    }
}

impl Json {
    /// Its brackets, and each item with what comes before it.
    fn items(&self) -> ([&str; 2], Vec<(String, &Json)>) {
        match self {
            Json::Atom(text) => ([text, ""], Vec::new()),
            Json::List(items) => (["[", "]"], items.iter().map(|item| (String::new(), item)).collect()),
            Json::Object(members) => (
                ["{ ", " }"],
                members.iter().map(|(key, item)| (format!("{}: ", serde_json::json!(key)), item)).collect(),
            ),
        }
    }

    fn on_one_line(&self) -> String {
        let ([open, close], items) = self.items();
        let items: Vec<String> = items.into_iter().map(|(label, item)| label + &item.on_one_line()).collect();
        format!("{open}{}{close}", items.join(", "))
    }

    fn on_lines(&self, depth: usize) -> String {
        let (([open, close], items), indent) = (self.items(), "  ".repeat(depth + 1));
        let line = |(label, item): (String, &Json)| {
            let short = format!("{indent}{label}{}", item.on_one_line());
            let is_simple = matches!(item, Json::List(items) if items.iter().all(|it| matches!(it, Json::Atom(_))));
            let stays = short.len() < LINE || is_simple || matches!(item, Json::Atom(_));
            if stays { short } else { format!("{indent}{label}{}", item.on_lines(depth + 1)) }
        };
        let lines: Vec<String> = items.into_iter().map(line).collect();
        format!("{}\n{}\n{}{}", open.trim(), lines.join(",\n"), "  ".repeat(depth), close.trim())
    }
}
