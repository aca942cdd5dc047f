//! Pictures in the report.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::super::compare::PictureChange;
use crate::cli::problem::Problem;
use crate::cli::render;

/// Both sides, their difference, and a slider that `page.js` fills from the first two.
pub fn compared(change: &PictureChange, [left, right]: [&str; 2]) -> Result<Markup, Problem> {
    let Some(panels) = change.panels() else { return Ok(alone(&change.new, right)) };
    Ok(html! {
        div.pictures {
            @for (panel, caption) in std::iter::zip(&panels, [left, right, "Difference"]) {
                (figure(&render::encode(panel)?, caption))
            }
            figure {
                div.slider {
                    input type="range" aria-label={ "Wipe between " (left) " and " (right) };
                }
                figcaption { (left) " | " (right) }
            }
        }
    })
}

pub fn alone(png: &[u8], caption: &str) -> Markup {
    html! { div.pictures { (figure(png, caption)) } }
}

fn figure(png: &[u8], caption: &str) -> Markup {
    html! {
        figure {
            img src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } alt=(caption);
            figcaption aria-hidden="true" { (caption) }
        }
    }
}
