//! Gives the shortest names to what is mentioned most, of all that the host does not see.
//!
//! Locals that are never in scope together share a name. No name hides another.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::tokens::{Item, Role, Token, is_declaring, is_word};
use crate::targets::{Profile, Reservation};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const FIRST_LETTERS: usize = 52;

/// All that get one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot<'a> {
    Global(&'a str),
    Struct(&'a str),
    /// By how many locals are in scope before it.
    Local(usize),
    /// The members of this name, in any struct.
    Member(&'a str),
}

/// An item's index, and a token's index in it.
type Position = (usize, usize);

#[derive(Default)]
struct Census<'a> {
    mentions: IndexMap<Slot<'a>, Vec<Position>, FxBuildHasher>,
    /// What each name in scope stands for.
    scope: FxHashMap<&'a str, Slot<'a>>,
    /// The locals in scope, with what each hides.
    locals: Vec<(&'a str, Option<Slot<'a>>)>,
    /// The words that stay as they are.
    kept: FxHashSet<&'a str>,
}

pub fn shorten(items: &mut [Item], profile: &Profile) {
    for (name, positions) in choose(Census::of(items), profile) {
        positions.into_iter().for_each(|(item, token)| items[item].tokens[token] = name.clone().into());
    }
}

fn choose(Census { mut mentions, kept, .. }: Census, profile: &Profile) -> Vec<(String, Vec<Position>)> {
    mentions.sort_by_cached_key(|_, positions| Reverse(positions.len()));
    // Skia's GPU back end puts `u` before the names of uniforms.
    let is_free = |name: &String| {
        !kept.contains(&**name)
            && profile.emitter.reservation(name.as_bytes()) == Reservation::Free
            && (profile.keeps_global_names || !name.strip_prefix('u').is_some_and(|rest| kept.contains(rest)))
    };
    let (members, others): (Vec<_>, Vec<_>) = mentions.into_iter().partition(|it| matches!(it.0, Slot::Member(_)));
    let others: Vec<_> = (0..).map(nth_name).filter(is_free).zip(others).collect();
    // A parser may take a member for the type of the same name.
    let types: FxHashSet<_> = others.iter().filter(|it| matches!(it.1.0, Slot::Struct(_))).map(|it| &it.0).collect();
    let members: Vec<_> = (0..).map(nth_name).filter(|it| is_free(it) && !types.contains(it)).zip(members).collect();
    others.into_iter().chain(members).map(|(name, (_, positions))| (name, positions)).collect()
}

fn nth_name(index: usize) -> String {
    let (mut name, mut rest) = (String::from(LETTERS[index % FIRST_LETTERS] as char), index / FIRST_LETTERS);
    while let Some(next) = rest.checked_sub(1) {
        name.push(LETTERS[next % LETTERS.len()] as char);
        rest = next / LETTERS.len();
    }
    name
}

/// After a dot, only types could tell a member of such a name from what the language has.
fn may_be_built_in(member: &str) -> bool {
    let is_swizzle = |letters: &&str| member.len() <= 4 && member.chars().all(|letter| letters.contains(letter));
    ["xyzw", "rgba", "stpq"].iter().any(is_swizzle) || matches!(member, "eval" | "length")
}

/// Whether the word at `index` follows its type.
fn is_declared(tokens: &[Token], index: usize) -> bool {
    index > 0
        && is_declaring(&tokens[index - 1], &tokens[index])
        && !tokens.get(index + 1).is_some_and(|it| is_word(it))
}

impl<'a> Census<'a> {
    fn of(items: &'a [Item]) -> Self {
        let mut census = Census::default();
        // Backwards, because a struct is defined before whatever makes it a part of the interface.
        let mut is_public = vec![false; items.len()];
        for (index, Item { role, tokens }) in items.iter().enumerate().rev() {
            is_public[index] = match role {
                Role::Struct => census.kept.contains(&*tokens[1]),
                role => *role != Role::Code,
            };
            census.kept.extend(tokens.iter().filter(|_| is_public[index]).map(Token::as_ref));
        }
        let public = census.kept.clone();
        for (index, item) in items.iter().enumerate().filter(|&(index, _)| !is_public[index]) {
            census.item(index, item, &public);
        }
        census
    }

    fn item(&mut self, item: usize, Item { role, tokens }: &'a Item, public: &FxHashSet<&str>) {
        // How many locals were in scope where each open scope began.
        let mut scopes = Vec::new();
        // A function's parameters, and a loop's counter, are in the scope of the braces that follow.
        let mut is_in_header = false;
        let (mut depth, mut is_in_list) = (0, false);
        for (index, token) in tokens.iter().map(Token::as_ref).enumerate() {
            let before = index.checked_sub(1).map_or("", |index| &tokens[index]);
            let is_listed = is_in_list && depth == 0 && before == ",";
            let is_new = is_word(token) && (is_declared(tokens, index) || is_listed);
            if token == "for" || (token == "(" && index > 0 && scopes.is_empty() && is_declared(tokens, index - 1)) {
                scopes.push(self.locals.len());
                is_in_header = true;
            }
            match token {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                ";" => is_in_list = false,
                "{" if std::mem::take(&mut is_in_header) => is_in_list = false,
                "{" => scopes.push(self.locals.len()),
                "}" => self.close_scope(scopes.pop().unwrap_or_default()),
                _ if !is_word(token) => {}
                _ => {
                    is_in_list |= is_new && depth == 0;
                    let slot = if before == "." || (is_new && *role == Role::Struct && !scopes.is_empty()) {
                        (!public.contains(token) && !may_be_built_in(token)).then_some(Slot::Member(token))
                    } else if is_new {
                        self.declare(token, *role, !scopes.is_empty())
                    } else {
                        self.scope.get(token).copied()
                    };
                    match slot {
                        Some(slot) => self.mentions.entry(slot).or_default().push((item, index)),
                        // A swizzle is no name, so it takes none away.
                        None if before == "." => {}
                        None => drop(self.kept.insert(token)),
                    }
                }
            }
        }
    }

    fn declare(&mut self, name: &'a str, role: Role, is_local: bool) -> Option<Slot<'a>> {
        let slot = match role {
            _ if is_local => Slot::Local(self.locals.len()),
            Role::Struct => Slot::Struct(name),
            _ if name == "main" => return None,
            _ => Slot::Global(name),
        };
        let hidden = self.scope.insert(name, slot);
        self.locals.extend(is_local.then_some((name, hidden)));
        Some(slot)
    }

    fn close_scope(&mut self, outer_locals: usize) {
        for (name, hidden) in self.locals.drain(outer_locals..).rev() {
            match hidden {
                Some(slot) => self.scope.insert(name, slot),
                None => self.scope.remove(name),
            };
        }
    }
}
