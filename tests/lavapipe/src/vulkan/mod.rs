//! Draws a case with lavapipe. The process is short, so nothing is ever destroyed.
//!
//! Every `unsafe` block is a Vulkan call with handles of the one device, and with structures that outlive it.

mod memory;
mod pipeline;
mod texture;

use anyhow::{Context, Result};
use ash::vk;
use serde_json::Value;

use crate::case::{Case, SIZE};
use memory::Image;

const OUTPUTS: usize = 4;
const COLOR: vk::Format = vk::Format::R8G8B8A8_UNORM;
const DEPTH: vk::Format = vk::Format::D32_SFLOAT;
/// It serves every use, so an image changes its layout only once.
const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;
const EXTENT: vk::Extent2D = vk::Extent2D { width: SIZE[0], height: SIZE[1] };

pub struct Gpu {
    _library: ash::Entry,
    device: ash::Device,
    commands: vk::CommandBuffer,
}

impl Gpu {
    pub fn new() -> Result<Self> {
        unsafe {
            let library = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                library.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let is_lavapipe = |it: &vk::PhysicalDevice| {
                let properties = instance.get_physical_device_properties(*it);
                properties.device_name_as_c_str().is_ok_and(|name| name.to_bytes().starts_with(b"llvmpipe"))
            };
            let physical =
                instance.enumerate_physical_devices()?.into_iter().find(is_lavapipe).context("no lavapipe")?;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let features = instance.get_physical_device_features(physical);
            let mut later = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
            let wanted = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&features);
            let device = instance.create_device(physical, &wanted.push_next(&mut later), None)?;
            let pool = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
            let pool = device.create_command_pool(&pool, None)?;
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            Ok(Gpu { commands: device.allocate_command_buffers(&one)?[0], device, _library: library })
        }
    }

    /// The RGBA bytes of each colour output that the case compares.
    pub fn draw(&self, modules: &[Vec<u32>; 2], case: &Case) -> Result<Vec<Vec<u8>>> {
        let (draw, mesh, commands) = (&case.inputs["$draw"], case.mesh(), self.commands);
        let (set_layout, set) = self.descriptors(case)?;
        let (layout, pipeline) = self.pipeline(modules, draw, set_layout)?;
        let placements = floats(&draw["per_instance"]["placement"]);
        let streams = [self.buffer(&mesh.vertices)?.handle, self.buffer(&placements)?.handle];
        let (indices, instances) = (self.buffer(&mesh.indices)?, draw["instances"].as_u64().unwrap_or(1) as u32);

        let colors = (0..OUTPUTS).map(|_| self.attachment(COLOR)).collect::<Result<Vec<_>>>()?;
        let cleared = |image: &Image| {
            let attachment = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(LAYOUT);
            attachment.load_op(vk::AttachmentLoadOp::CLEAR)
        };
        let (color_targets, mut depth_target): (Vec<_>, _) =
            (colors.iter().map(cleared).collect(), cleared(&self.attachment(DEPTH)?));
        let is_reversed = draw["depth_test"].as_str().is_some_and(|test| test.starts_with("greater"));
        depth_target.clear_value.depth_stencil =
            vk::ClearDepthStencilValue { depth: f32::from(!is_reversed), stencil: 0 };
        let pass = vk::RenderingInfo::default().render_area(EXTENT.into()).layer_count(1);
        let pass = pass.color_attachments(&color_targets).depth_attachment(&depth_target);
        self.submit(|device| unsafe {
            device.cmd_begin_rendering(commands, &pass);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::GRAPHICS, layout, 0, &[set], &[]);
            device.cmd_bind_vertex_buffers(commands, 0, &streams, &[0; 2]);
            device.cmd_bind_index_buffer(commands, indices.handle, 0, vk::IndexType::UINT32);
            device.cmd_draw_indexed(commands, mesh.indices.len() as u32, instances, 0, 0, 0);
            device.cmd_end_rendering(commands);
        })?;
        colors[..case.outputs].iter().map(|image| self.read_back(image)).collect()
    }

    /// The uniform block at binding 0, and the texture at binding 1.
    fn descriptors(&self, case: &Case) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let kinds = [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::COMBINED_IMAGE_SAMPLER];
        let bindings = [0, 1].map(|at| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(at).descriptor_type(kinds[at as usize]);
            binding.descriptor_count(1).stage_flags(vk::ShaderStageFlags::ALL_GRAPHICS)
        });
        let sizes = kinds.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        let block = self.buffer(&[floats(&case.inputs["camera"]), floats(&case.inputs["knobs"])].concat())?;
        let block = [vk::DescriptorBufferInfo::default().buffer(block.handle).range(vk::WHOLE_SIZE)];
        let sampler = &case.inputs["$samplers"]["image"];
        let texture = case.texture.as_ref().map(|texture| self.texture(texture, sampler)).transpose()?;
        let count = 1 + usize::from(texture.is_some());
        unsafe {
            let layout = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings[..count]);
            let layouts = [self.device.create_descriptor_set_layout(&layout, None)?];
            let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = self.device.create_descriptor_pool(&pool, None)?;
            let wanted = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let set = self.device.allocate_descriptor_sets(&wanted)?[0];
            let write = |at: u32| {
                vk::WriteDescriptorSet::default().dst_set(set).dst_binding(at).descriptor_type(kinds[at as usize])
            };
            let writes = [write(0).buffer_info(&block), write(1).image_info(texture.as_slice())];
            self.device.update_descriptor_sets(&writes[..count], &[]);
            Ok((layouts[0], set))
        }
    }

    /// Runs what `record` puts into `self.commands`, and waits until all can see its results.
    fn submit(&self, record: impl FnOnce(&ash::Device)) -> Result<()> {
        let (device, all) = (&self.device, vk::PipelineStageFlags::ALL_COMMANDS);
        let barrier = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::MEMORY_WRITE);
        let barrier = barrier.dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        unsafe {
            device.begin_command_buffer(self.commands, &Default::default())?;
            record(device);
            let later = all | vk::PipelineStageFlags::HOST;
            device.cmd_pipeline_barrier(self.commands, all, later, Default::default(), &[barrier], &[], &[]);
            device.end_command_buffer(self.commands)?;
            let (queue, commands) = (device.get_device_queue(0, 0), [self.commands]);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}

/// All the numbers in lists of any depth.
fn floats(json: &Value) -> Vec<f32> {
    match json {
        Value::Array(items) => items.iter().flat_map(floats).collect(),
        _ => json.as_f64().map(|number| number as f32).into_iter().collect(),
    }
}

/// What a setting of an inputs file means. The first choice is the default.
fn choose<T: Copy>(setting: &Value, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(name, _)| setting.is_null() || setting == name);
    Ok(chosen.with_context(|| format!("unknown setting {setting}"))?.1)
}
