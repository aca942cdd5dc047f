//! Prints types, and everything that is declared outside functions.

use super::Printer;
use super::names::Identifier;
use crate::ir::*;
use crate::passes::std140;
use crate::{Precision, Stage};

impl Printer<'_> {
    /// The type under any array.
    pub(super) fn type_name(&mut self, ty: Type, medium: bool) {
        let ty = if ty.is_declared() { self.m.types.base(ty) } else { ty };
        let ty = if ty.is(Scalar::Uint) && !self.profile.integer_operations { ty.with_scalar(Scalar::Int) } else { ty };
        if let Some(data) = ty.data_type() {
            self.out.put_word(self.profile.emitter.type_name(data, medium || self.precision == Precision::Medium));
        } else {
            self.other_type_name(ty);
        }
    }

    #[inline(never)]
    fn other_type_name(&mut self, ty: Type) {
        if let Some(image) = self.m.types.as_image(ty) {
            // A sampler's precision is its result's, and is low unless stated.
            if self.profile.samplers {
                self.put(if self.precision == Precision::Medium { "mediump " } else { "highp " });
            }
            self.put(self.profile.emitter.texture_type_name(image));
        } else if let Some(names) = self.names.of_struct(ty) {
            self.put_name(names.name);
        } else if ty == Type::VOID {
            self.put("void");
        } else {
            self.fail("a type has no name");
        }
    }

    #[inline]
    pub(super) fn array_suffix(&mut self, ty: Type) {
        if let Some((_, length)) = self.m.types.as_array(ty) {
            self.out.push(b'[');
            self.out.put_number(length);
            self.out.push(b']');
        }
    }

    fn typed_name(&mut self, ty: Type, name: Identifier, medium: bool) {
        self.type_name(ty, medium);
        self.out.push(b' ');
        self.put_name(name);
        self.array_suffix(ty);
    }

    pub(super) fn declarator(&mut self, variable: VariableId) {
        let Variable { ty, relaxed, .. } = self.m[variable];
        let medium = relaxed && self.precision == Precision::Source;
        if medium {
            self.put(self.profile.emitter.medium_qualifier());
        }
        let precision = self.precision;
        if precision == Precision::Medium && self.needs_full_precision(variable) {
            self.precision = Precision::High;
            self.put_if(self.profile.pipeline, "highp ");
        }
        self.typed_name(ty, self.names.variable(variable), medium);
        self.precision = precision;
    }

    /// Skia insists on it for the position, and some drivers break medium arrays.
    fn needs_full_precision(&self, variable: VariableId) -> bool {
        let (m, ty) = (self.m, self.m[variable].ty);
        if self.profile.pipeline {
            return !m[variable].has_interface()
                && m.types.as_array(ty).is_some_and(|(element, _)| element.is(Scalar::Float));
        }
        ty == Type::VEC2 && m[m.entry()].parameters.contains(&variable)
    }

    pub(super) fn global_declarations(&mut self) {
        let m = self.m;
        for index in 0..self.names.struct_order.len() {
            self.struct_definition(self.names.struct_order[index]);
        }
        let group = |variable: VariableId| match m[variable].storage {
            Storage::Block => 0,
            Storage::Uniform => 1,
            Storage::Input => 2,
            Storage::Output => 3,
            _ => 4u32,
        };
        let mut previous = None;
        for &(group, variable) in &m.globals_by(|variable| Some(group(variable))) {
            let start = self.out.len();
            // Inputs and outputs share a paragraph.
            let paragraph = if group == 3 { 2 } else { group };
            if previous != Some(paragraph) || paragraph == 0 {
                self.out.push(b'\n');
            }
            if self.global(variable) {
                self.put(";\n");
                if m[variable].initializer.is_some() {
                    self.marks.finish_line(&mut self.out, start);
                }
                previous = Some(paragraph);
            } else {
                self.out.truncate(start);
            }
        }
    }

    /// Whether it is an unsigned uniform, where the target has `uint` but no such uniforms. Each read casts it.
    #[inline]
    pub(super) fn is_declared_signed(&self, variable: VariableId) -> bool {
        self.profile.has_strict_signs()
            && self.m[variable].storage == Storage::Uniform
            && self.m.types.base(self.m[variable].ty).is(Scalar::Uint)
    }

    /// Returns whether there was anything to declare.
    fn global(&mut self, variable: VariableId) -> bool {
        let m = self.m;
        let Decorations { built_in, qualifiers, .. } = m.decorations(variable);
        match m[variable].storage {
            Storage::Block => self.uniform_block(variable),
            _ if built_in == Some(BuiltIn::Position) && qualifiers.contains(Qualifiers::INVARIANT) => {
                self.put("invariant gl_Position")
            }
            _ if self.names.variable(variable) == Identifier::NONE => return false,
            Storage::Input | Storage::Output => self.stage_variable(variable),
            Storage::Uniform => {
                self.put_if(qualifiers.contains(Qualifiers::COLOR), "layout(color) ");
                self.put("uniform ");
                if self.is_declared_signed(variable) {
                    self.type_name(m.types.base(m[variable].ty).with_scalar(Scalar::Int), false);
                    self.out.push(b' ');
                    self.put_name(self.names.variable(variable));
                    self.array_suffix(m[variable].ty);
                } else {
                    self.declarator(variable);
                }
            }
            storage => {
                self.put_if(storage == Storage::Constant, "const ");
                self.declarator(variable);
                self.initializer(m[variable].initializer);
            }
        }
        true
    }

    fn stage_variable(&mut self, variable: VariableId) {
        let (stage, storage) = (self.m.stage, self.m[variable].storage);
        let Decorations { location, qualifiers, .. } = self.m.decorations(variable);
        if (stage == Stage::Vertex) == (storage == Storage::Output) {
            self.put_if(qualifiers.contains(Qualifiers::INVARIANT), "invariant ");
            self.put_if(qualifiers.contains(Qualifiers::FLAT), "flat ");
            self.put_if(qualifiers.contains(Qualifiers::CENTROID), "centroid ");
        } else if let Some(location) = location.filter(|_| self.profile.modern_interface) {
            self.put("layout(location = ");
            self.out.put_number(location);
            self.put(") ");
        }
        self.put(self.profile.emitter.storage_keyword(stage, storage));
        self.out.push(b' ');
        self.declarator(variable);
    }

    fn struct_definition(&mut self, ty: Type) {
        let Some(names) = self.names.of_struct(ty).cloned() else { return self.fail("a struct has no name") };
        self.put("\nstruct ");
        self.put_name(names.name);
        self.put(" {\n");
        for (member, &name) in self.m.types.members(ty).iter().zip(&names.members) {
            self.put("    ");
            self.typed_name(member.ty, name, false);
            self.put(";\n");
        }
        self.put("};\n");
    }

    fn uniform_block(&mut self, block: VariableId) {
        let (m, instance) = (self.m, self.names.variable(block));
        let Some(names) = self.names.of_block(block).cloned() else { return self.fail("a block has no name") };
        self.put("layout(std140) uniform ");
        self.put_name(names.name);
        self.put(" {\n");
        let members = m.types.members(m.types.base(m[block].ty));
        for field in &std140::fields(m, block) {
            if field.offset != field.natural_offset {
                self.padding(field.free_from, field.offset, names.members[field.member], &names.members);
            }
            self.put("    ");
            self.put_if(field.row_major, "layout(row_major) ");
            self.typed_name(members[field.member].ty, names.members[field.member], false);
            self.put(";\n");
        }
        self.out.push(b'}');
        if instance != Identifier::NONE {
            self.out.push(b' ');
            self.put_name(instance);
            self.array_suffix(m[block].ty);
        }
    }

    /// Members that fill the bytes from `offset` to `end`, named after the member that follows.
    fn padding(&mut self, mut offset: u32, end: u32, next: Identifier, members: &[Identifier]) {
        let mut stem = format!("{}_pad", self.names.text(next).trim_end_matches('_'));
        while members.iter().any(|&member| self.names.text(member).starts_with(&stem)) {
            stem.push('x');
        }
        for suffix in ["", "_b", "_c", "_d", "_e", "_f", "_g"] {
            let vectors = if offset.is_multiple_of(16) { (end - offset) / 16 } else { 0 };
            let line = match vectors {
                _ if offset == end => return,
                0 => format!("    float {stem}{suffix};\n"),
                1 => format!("    vec4 {stem}{suffix};\n"),
                _ => format!("    vec4 {stem}{suffix}[{vectors}];\n"),
            };
            self.put(&line);
            offset += (16 * vectors).max(4);
        }
    }
}
