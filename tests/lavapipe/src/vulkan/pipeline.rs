//! The two stages, and the fixed state that `$draw` describes.

use anyhow::Result;
use ash::vk::{self, CompareOp, CullModeFlags, Format, FrontFace, PrimitiveTopology, VertexInputRate};
use serde_json::Value;

use super::{COLOR, DEPTH, EXTENT, Gpu, OUTPUTS, choose};

const TOPOLOGIES: [(&str, PrimitiveTopology); 4] = [
    ("triangle-list", PrimitiveTopology::TRIANGLE_LIST),
    ("triangle-strip", PrimitiveTopology::TRIANGLE_STRIP),
    ("triangle-fan", PrimitiveTopology::TRIANGLE_FAN),
    ("point-list", PrimitiveTopology::POINT_LIST),
];
const CULLS: [(&str, CullModeFlags); 3] =
    [("none", CullModeFlags::NONE), ("back", CullModeFlags::BACK), ("front", CullModeFlags::FRONT)];
const FRONTS: [(&str, FrontFace); 2] =
    [("counter-clockwise", FrontFace::COUNTER_CLOCKWISE), ("clockwise", FrontFace::CLOCKWISE)];
const DEPTH_TESTS: [(&str, CompareOp); 5] = [
    ("less-or-equal", CompareOp::LESS_OR_EQUAL),
    ("less", CompareOp::LESS),
    ("greater", CompareOp::GREATER),
    ("greater-or-equal", CompareOp::GREATER_OR_EQUAL),
    ("always", CompareOp::ALWAYS),
];

/// Location, stream, format and offset of `position`, `normal`, `uv` and the instance's `placement`.
const ATTRIBUTES: [(u32, u32, Format, u32); 4] = [
    (0, 0, Format::R32G32B32_SFLOAT, 0),
    (1, 0, Format::R32G32B32_SFLOAT, 12),
    (2, 0, Format::R32G32_SFLOAT, 24),
    (3, 1, Format::R32G32B32A32_SFLOAT, 0),
];

impl Gpu {
    pub(super) fn pipeline(
        &self,
        [vertex, fragment]: &[Vec<u32>; 2],
        draw: &Value,
        set_layout: vk::DescriptorSetLayout,
    ) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
        let stage = |stage, code: &[u32]| {
            let module =
                unsafe { self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) };
            module.map(|module| vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
        };
        let stages = [stage(vk::ShaderStageFlags::VERTEX, vertex)?, stage(vk::ShaderStageFlags::FRAGMENT, fragment)?];
        let streams = [(0, 32, VertexInputRate::VERTEX), (1, 16, VertexInputRate::INSTANCE)]
            .map(|(binding, stride, input_rate)| vk::VertexInputBindingDescription { binding, stride, input_rate });
        let attributes = ATTRIBUTES.map(|(location, binding, format, offset)| vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset,
        });
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&streams)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(choose(&draw["topology"], &TOPOLOGIES)?);
        let viewports =
            [vk::Viewport::default().width(EXTENT.width as f32).height(EXTENT.height as f32).max_depth(1.0)];
        let scissors = [EXTENT.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(choose(&draw["cull"], &CULLS)?)
            .front_face(choose(&draw["front_face"], &FRONTS)?)
            .line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(choose(&draw["depth_test"], &DEPTH_TESTS)?);
        let writes =
            [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA); OUTPUTS];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&[COLOR; OUTPUTS])
            .depth_attachment_format(DEPTH);
        let set_layouts = [set_layout];
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts);
        let layout = unsafe { self.device.create_pipeline_layout(&layout, None) }?;
        let wanted = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .push_next(&mut formats);
        let made = unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[wanted], None) };
        Ok((layout, made.map_err(|(_, error)| error)?[0]))
    }
}
