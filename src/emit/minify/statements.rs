//! Drops the braces around single statements, and merges neighbouring declarations of one type.

use super::tokens::{is_declaring, is_word};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Simple,
    /// With the number of tokens before its first name.
    Declaration(usize),
    Compound,
}

struct Shortener<'a, 't> {
    rest: &'t [&'a str],
    /// A dropped token is left empty, so that nothing has to move.
    out: Vec<&'a str>,
    /// Skia's GPU back end inlines a call as several statements, and may not add the braces that they need.
    inlines_calls: bool,
}

pub fn shorten<'a>(tokens: &[&'a str], inlines_calls: bool) -> Vec<&'a str> {
    let mut shortener = Shortener { rest: tokens, out: Vec::with_capacity(tokens.len()), inlines_calls };
    shortener.statements();
    shortener.out.retain(|token| !token.is_empty());
    shortener.out
}

impl<'a> Shortener<'a, '_> {
    fn peek(&self) -> &'a str {
        self.rest.first().copied().unwrap_or_default()
    }

    fn take(&mut self) -> &'a str {
        let token = self.rest.split_off_first().copied().unwrap_or_default();
        self.out.push(token);
        token
    }

    /// Takes tokens up to one of `ends` that is in no brackets, and leaves that.
    fn take_until(&mut self, ends: &[&str]) {
        let mut depth = 0;
        while !self.rest.is_empty() && (depth > 0 || !ends.contains(&self.peek())) {
            match self.take() {
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
        }
    }

    /// Up to a closing brace. Gives the kind of the statement, if there is just one.
    fn statements(&mut self) -> Option<Kind> {
        let (mut count, mut last) = (0, None);
        let mut declared_type: &[&str] = &[];
        while !matches!(self.peek(), "}" | "") {
            let (tokens, start) = (self.rest, self.out.len());
            let kind = self.statement();
            let ty = if let Kind::Declaration(length) = kind { &tokens[..length] } else { &[] };
            if !ty.is_empty() && ty == declared_type {
                self.out[start - 1] = ",";
                self.out[start..start + ty.len()].fill("");
            }
            (declared_type, count, last) = (ty, count + 1, Some(kind));
        }
        last.filter(|_| count == 1)
    }

    /// Takes a pair of braces with what is in them.
    fn block(&mut self) -> Option<Kind> {
        self.take();
        let only = self.statements();
        self.take();
        only
    }

    /// What an `if`, an `else` or a loop governs.
    fn body(&mut self) {
        if self.peek() != "{" {
            self.statement();
            return;
        }
        let start = self.out.len();
        let needs_braces = match self.block() {
            Some(Kind::Simple) => self.inlines_calls && self.out[start..].contains(&"("),
            // An inner `if` could take the `else`, also after Skia has dropped one of its own.
            Some(Kind::Compound) => self.inlines_calls || self.peek() == "else",
            // SkSL refuses a declaration that has none.
            Some(Kind::Declaration(_)) | None => true,
        };
        if !needs_braces {
            let end = self.out.len() - 1;
            (self.out[start], self.out[end]) = ("", "");
        }
    }

    fn statement(&mut self) -> Kind {
        match *self.rest {
            ["while", "(", "true", ")", ..] => {
                self.rest = &self.rest[4..];
                self.out.extend(["for", "(", ";", ";", ")"]);
                self.body();
            }
            [keyword @ ("if" | "for" | "while"), ..] => {
                self.take();
                self.take();
                self.take_until(&[")"]);
                self.take();
                self.body();
                if keyword == "if" && self.peek() == "else" {
                    self.take();
                    self.body();
                }
            }
            ["do", ..] => {
                self.take();
                self.body();
                self.take_until(&[";"]);
                self.take();
            }
            ["case" | "default", ..] => {
                self.take_until(&[":"]);
                self.take();
            }
            _ => return self.plain_statement(),
        }
        Kind::Compound
    }

    /// One that ends in a semicolon, or in braces that it must have.
    fn plain_statement(&mut self) -> Kind {
        let tokens = self.rest;
        self.take_until(&[";", "{"]);
        if self.peek() == "{" {
            self.block();
            return Kind::Compound;
        }
        self.take();
        match *tokens {
            [first, second, ..] if first != "precision" && is_declaring(first, second) => {
                Kind::Declaration(tokens.iter().take_while(|token| is_word(token)).count() - 1)
            }
            _ => Kind::Simple,
        }
    }
}
