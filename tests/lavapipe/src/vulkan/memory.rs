//! Buffers and images. Lavapipe has one kind of memory, which the host sees.

use anyhow::Result;
use ash::vk;

use super::{DEPTH, EXTENT, Gpu, LAYOUT};

pub struct Buffer {
    pub handle: vk::Buffer,
    bytes: *mut u8,
}

pub struct Image {
    pub handle: vk::Image,
    pub view: vk::ImageView,
}

impl Gpu {
    fn allocate(&self, needs: vk::MemoryRequirements) -> Result<vk::DeviceMemory> {
        let wanted = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
        Ok(unsafe { self.device.allocate_memory(&wanted, None) }?)
    }

    pub(super) fn buffer<T: bytemuck::Pod>(&self, items: &[T]) -> Result<Buffer> {
        type Usage = vk::BufferUsageFlags;
        let contents: &[u8] = bytemuck::cast_slice(items);
        let usage = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::UNIFORM_BUFFER;
        let wanted = vk::BufferCreateInfo::default().usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        unsafe {
            let handle = self.device.create_buffer(&wanted.size(contents.len().max(16) as u64), None)?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(handle))?;
            self.device.bind_buffer_memory(handle, memory, 0)?;
            let bytes = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            bytes.copy_from_nonoverlapping(contents.as_ptr(), contents.len());
            Ok(Buffer { handle, bytes })
        }
    }

    pub(super) fn image(&self, wanted: vk::ImageCreateInfo, kind: vk::ImageViewType) -> Result<Image> {
        let usage = wanted.usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let aspect = if wanted.format == DEPTH { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let whole = vk::ImageSubresourceRange::default().aspect_mask(aspect);
        let whole = whole.level_count(wanted.mip_levels).layer_count(wanted.array_layers);
        unsafe {
            let handle = self.device.create_image(&wanted.usage(usage).samples(vk::SampleCountFlags::TYPE_1), None)?;
            let memory = self.allocate(self.device.get_image_memory_requirements(handle))?;
            self.device.bind_image_memory(handle, memory, 0)?;
            let barrier = vk::ImageMemoryBarrier::default().image(handle).new_layout(LAYOUT).subresource_range(whole);
            let all = vk::PipelineStageFlags::ALL_COMMANDS;
            self.submit(|it| {
                it.cmd_pipeline_barrier(self.commands, all, all, Default::default(), &[], &[], &[barrier])
            })?;
            let view = vk::ImageViewCreateInfo::default().image(handle).view_type(kind).format(wanted.format);
            Ok(Image { handle, view: self.device.create_image_view(&view.subresource_range(whole), None)? })
        }
    }

    pub(super) fn attachment(&self, format: vk::Format) -> Result<Image> {
        type Usage = vk::ImageUsageFlags;
        let usage = if format == DEPTH { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        let wanted = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format).usage(usage);
        self.image(wanted.extent(EXTENT.into()).mip_levels(1).array_layers(1), vk::ImageViewType::TYPE_2D)
    }

    pub(super) fn read_back(&self, attachment: &Image) -> Result<Vec<u8>> {
        let length = 4 * (EXTENT.width * EXTENT.height) as usize;
        let to = self.buffer(&vec![0u8; length])?;
        let all = [vk::BufferImageCopy::default().image_subresource(level(0, 1)).image_extent(EXTENT.into())];
        unsafe {
            self.submit(|it| it.cmd_copy_image_to_buffer(self.commands, attachment.handle, LAYOUT, to.handle, &all))?;
            Ok(std::slice::from_raw_parts(to.bytes, length).to_vec())
        }
    }
}

pub fn level(level: u32, layers: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(layers)
}
