"""Run a compute module on a Vulkan driver, and print its buffers as `nir-run` does.

    pip install vulkan
    python vulkan_run.py MODULE.spv CASE.json

The case has `workgroups`, and `buffers` that are storage buffers of set 0. VK_DRIVER_FILES chooses the driver.
"""

import json
import struct
import sys
from contextlib import ExitStack
from pathlib import Path

try:
    import vulkan as vk
except ImportError:
    sys.exit("vulkan_run.py needs the package vulkan: pip install vulkan")
except OSError as error:
    sys.exit(f"vulkan_run.py needs Vulkan's loader, such as Debian's libvulkan1: {error}")

FORMATS = {
    "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I", "int64": "q", "uint64": "Q",
    "float16": "e", "float32": "f", "float64": "d",
}  # fmt: skip
STORAGE_BUFFER = vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
HOST_MEMORY = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT


class Device:
    """The first that the loader finds, with every feature of Vulkan 1.2 that it has."""

    def __init__(self):
        application = vk.VkApplicationInfo(apiVersion=vk.VK_MAKE_VERSION(1, 3, 0))
        instance = vk.vkCreateInstance(vk.VkInstanceCreateInfo(pApplicationInfo=application), None)
        self.gpu = vk.vkEnumeratePhysicalDevices(instance)[0]
        families = vk.vkGetPhysicalDeviceQueueFamilyProperties(self.gpu)
        self.family = next(at for at, family in enumerate(families) if family.queueFlags & vk.VK_QUEUE_COMPUTE_BIT)

        newest = vk.VkPhysicalDeviceVulkan12Features()
        newer = vk.VkPhysicalDeviceVulkan11Features(pNext=newest)
        features = vk.VkPhysicalDeviceFeatures2(pNext=newer)
        vk.vkGetPhysicalDeviceFeatures2(self.gpu, features)
        queue = vk.VkDeviceQueueCreateInfo(queueFamilyIndex=self.family, pQueuePriorities=[1.0], queueCount=1)
        self.handle = vk.vkCreateDevice(
            self.gpu, vk.VkDeviceCreateInfo(pNext=features, pQueueCreateInfos=[queue]), None
        )
        self.cleanup = ExitStack()

    def run(self, module, case):
        """What `nirkit.run` returns, as the driver computes it."""
        given = case["buffers"]
        packings = {name: struct.Struct(f"{len(b['data'])}{FORMATS[b['type']]}") for name, b in given.items()}
        with self.cleanup:
            buffers, contents = {}, {}
            for name, packing in packings.items():
                buffers[int(name.removeprefix("0."))], contents[name] = self._buffer(packing.size)
                packing.pack_into(contents[name], 0, *given[name]["data"])
            self._dispatch(module, buffers, case.get("workgroups", [1, 1, 1]))
            left = {name: list(packing.unpack(contents[name])) for name, packing in packings.items()}
        return {"buffers": {name: {"type": given[name]["type"], "data": left[name]} for name in given}}

    def _create(self, kind, **fields):
        """An object that lasts for one run."""
        made = getattr(vk, f"vkCreate{kind}")(self.handle, getattr(vk, f"Vk{kind}CreateInfo")(**fields), None)
        self.cleanup.callback(getattr(vk, f"vkDestroy{kind}"), self.handle, made, None)
        return made

    def _buffer(self, size):
        """With its bytes."""
        buffer = self._create("Buffer", size=size, usage=vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
        needs = vk.vkGetBufferMemoryRequirements(self.handle, buffer)
        offered = vk.vkGetPhysicalDeviceMemoryProperties(self.gpu)
        allowed = [at for at in range(offered.memoryTypeCount) if needs.memoryTypeBits >> at & 1]
        kind = next(at for at in allowed if offered.memoryTypes[at].propertyFlags & HOST_MEMORY == HOST_MEMORY)
        request = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=kind)
        memory = vk.vkAllocateMemory(self.handle, request, None)
        self.cleanup.callback(vk.vkFreeMemory, self.handle, memory, None)
        vk.vkBindBufferMemory(self.handle, buffer, memory, 0)
        return buffer, vk.vkMapMemory(self.handle, memory, 0, size, 0)

    def _descriptors(self, buffers):
        """A set with the buffers at their bindings, and its layout."""
        one = {"descriptorType": STORAGE_BUFFER, "descriptorCount": 1}
        stage = vk.VK_SHADER_STAGE_COMPUTE_BIT
        bindings = [vk.VkDescriptorSetLayoutBinding(binding=binding, stageFlags=stage, **one) for binding in buffers]
        layout = self._create("DescriptorSetLayout", pBindings=bindings)
        sizes = [vk.VkDescriptorPoolSize(type=STORAGE_BUFFER, descriptorCount=len(buffers))]
        pool = self._create("DescriptorPool", maxSets=1, pPoolSizes=sizes)
        request = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=[layout])
        descriptors = vk.vkAllocateDescriptorSets(self.handle, request)[0]
        for binding, buffer in buffers.items():
            whole = vk.VkDescriptorBufferInfo(buffer=buffer, range=vk.ffi.cast("uint64_t", -1))
            write = vk.VkWriteDescriptorSet(dstSet=descriptors, dstBinding=binding, pBufferInfo=[whole], **one)
            vk.vkUpdateDescriptorSets(self.handle, 1, [write], 0, None)
        return descriptors, layout

    def _pipeline(self, module, layout):
        code = self._create("ShaderModule", codeSize=len(module), pCode=module)
        stage = vk.VkPipelineShaderStageCreateInfo(stage=vk.VK_SHADER_STAGE_COMPUTE_BIT, module=code, pName="main")
        request = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
        pipeline = vk.vkCreateComputePipelines(self.handle, None, 1, [request], None)[0]
        self.cleanup.callback(vk.vkDestroyPipeline, self.handle, pipeline, None)
        return pipeline

    def _dispatch(self, module, buffers, workgroups):
        descriptors, set_layout = self._descriptors(buffers)
        layout = self._create("PipelineLayout", pSetLayouts=[set_layout])
        pool = self._create("CommandPool", queueFamilyIndex=self.family)
        request = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
        commands = vk.vkAllocateCommandBuffers(self.handle, request)[0]

        compute = vk.VK_PIPELINE_BIND_POINT_COMPUTE
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        vk.vkCmdBindPipeline(commands, compute, self._pipeline(module, layout))
        vk.vkCmdBindDescriptorSets(commands, compute, layout, 0, 1, [descriptors], 0, None)
        vk.vkCmdDispatch(commands, *workgroups)
        to_host = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT
        )
        stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [to_host], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)

        queue = vk.vkGetDeviceQueue(self.handle, self.family, 0)
        vk.vkQueueSubmit(queue, 1, [vk.VkSubmitInfo(pCommandBuffers=[commands])], None)
        vk.vkQueueWaitIdle(queue)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    module, case = (Path(argument).read_bytes() for argument in sys.argv[1:])
    try:
        buffers = Device().run(module, json.loads(case))["buffers"]
    except vk.VkErrorIncompatibleDriver:
        sys.exit("no Vulkan driver was found; Mesa's lavapipe, in Debian's mesa-vulkan-drivers, needs no GPU")
    lines = ",\n".join(f'    "{name}": {json.dumps(buffer)}' for name, buffer in buffers.items())
    print(f'{{\n  "buffers": {{\n{lines}\n  }}\n}}')
