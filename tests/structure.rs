//! Which files may know of which, within a crate. Between crates, Cargo sees to it.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// In each list, a folder may import only those before it.
const LAYERS: [(&str, &str); 2] = [
    (
        "core",
        "timing identity results table room tournament formats storage protocol session",
    ),
    ("page", "screen net ui server bin"),
];

/// A module's crate and path, such as `["core", "table", "draft"]`.
type Module = Vec<String>;

fn read(directory: &Path, parent: &Module, sources: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(directory)
        .unwrap()
        .map(|it| it.unwrap().path())
    {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&parent[..], &[name.to_owned()]].concat();
        if path.is_dir() {
            read(&path, &child, sources);
        } else if path.extension().is_some_and(|it| it == "rs") && !["lib", "main"].contains(&name)
        {
            let module = if name == "mod" { parent.clone() } else { child };
            sources.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

fn sources() -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    read(Path::new("src"), &vec!["page".into()], &mut sources);
    for path in fs::read_dir("crates").unwrap().map(|it| it.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        read(&path.join("src"), &vec![name.into()], &mut sources);
    }
    sources
}

/// Spells out `a::{b, c::d}` as `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let Some((prefix, inner)) = tree.split_once('{') else {
        return vec![tree.to_owned()];
    };
    let mut depth = 0;
    let branches = inner.strip_suffix('}').unwrap().split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    let paths = branches.filter(|it| !it.is_empty()).flat_map(expand);
    paths.map(|path| [prefix, &path].concat()).collect()
}

/// The files whose items this one names, its own tests aside.
fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> Vec<Module> {
    let code = sources[module].split("#[cfg(test)]").next().unwrap();
    let code: Vec<_> = code
        .lines()
        .filter(|it| !it.trim().starts_with("//"))
        .collect();
    let code = code.join(" ");
    let declared = code
        .split("use ")
        .skip(1)
        .filter_map(|it| it.split_once(';'));
    let declared = declared
        .map(|(tree, _)| tree.replace(" as ", "::").replace(' ', ""))
        .filter(|it| it.matches('{').count() == it.matches('}').count());
    let inline = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let inline = inline
        .filter(|it| it.contains("::") && !it.ends_with("::"))
        .map(str::to_owned);
    let resolve = |path: String| {
        let mut target = module.clone();
        for (n, segment) in path.split("::").enumerate() {
            let child = [&target[..], &[segment.to_owned()]].concat();
            match segment {
                "crate" | "noughts" => target.truncate(1),
                "super" => drop(target.pop()),
                _ if sources.contains_key(&child) => target = child,
                _ if n == 0 => return None,
                _ => break,
            }
        }
        Some(target).filter(|it| it != module && it.len() > 1)
    };
    let paths = declared.flat_map(|tree| expand(&tree)).chain(inline);
    paths.filter_map(resolve).collect()
}

#[test]
fn no_folder_imports_one_below_it() {
    let sources = sources();
    for (name, layers) in LAYERS {
        let layer = |module: &Module| layers.split(' ').position(|it| it == module[1]).unwrap();
        for module in sources.keys().filter(|it| it[0] == name) {
            for import in imports(module, &sources) {
                assert!(
                    layer(&import) <= layer(module),
                    "{module:?} imports {import:?}"
                );
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let mut left: BTreeMap<_, _> = sources
        .keys()
        .map(|it| (it, imports(it, &sources)))
        .collect();
    assert!(
        left.values().flatten().count() > 300,
        "imports are not being found"
    );
    // Whatever cannot be peeled off, from either side, is in a circle.
    loop {
        let is_imported = |module| left.values().flatten().any(|it| it == module);
        let mut modules = left.iter();
        let free = modules
            .find(|(it, uses)| !is_imported(**it) || uses.iter().all(|it| !left.contains_key(it)));
        let Some((&free, _)) = free else { break };
        left.remove(free);
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

#[test]
fn the_library_knows_no_game() {
    for (module, text) in sources()
        .iter()
        .filter(|(it, _)| ["authority", "transport"].contains(&&*it[0]) && it[1] != "browser")
    {
        // Splits at capitals too, to find a word inside a type's name.
        let spaced = text.replace(|c: char| !c.is_alphabetic(), " ");
        let spaced: String = spaced
            .chars()
            .flat_map(|c| {
                c.is_uppercase()
                    .then_some(' ')
                    .into_iter()
                    .chain(c.to_lowercase())
            })
            .collect();
        for word in spaced.split(' ').map(|it| it.trim_end_matches('s')) {
            assert!(
                !["board", "mark", "cell", "seat", "seated", "ply"].contains(&word),
                "{word} in {module:?}"
            );
        }
    }
}
