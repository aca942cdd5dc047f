//! `helperInvocationEXT()`. No target can ask, but the only helpers that a shader can tell apart are those it made.

use super::Reader;
use crate::diagnostic::Result;
use crate::ir::*;

impl Reader<'_> {
    pub(super) fn is_demoted(&mut self) -> Result<Value> {
        self.require_fragment_stage("helper invocations")?;
        let flag = *self.demoted.get_or_insert_with(|| self.m.named_variable("demoted", Type::BOOL, Storage::Private));
        Ok(self.m.read(flag))
    }

    /// Raises the flag at each demotion, if anything reads it.
    pub(super) fn track_demotion(&mut self) -> Result<()> {
        let Some(flag) = self.demoted else { return Ok(()) };
        let (lowered, raised) = (self.m.bool(false), self.m.bool(true));
        self.m[flag].initializer = Some(lowered);
        self.m.globals.push(flag);
        self.m.rewrite(
            |_, stmt| stmt == Stmt::Demote,
            |m, _, stmt| {
                m.write(flag, raised);
                m.push(stmt);
                Ok(())
            },
        )
    }
}
