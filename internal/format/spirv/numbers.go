package spirv

import "fmt"

// The numbers here are those of the SPIR-V specification.

const magic = 0x07230203

const (
	opName                = 5
	opMemberName          = 6
	opExtension           = 10
	opExtInst             = 12
	opEntryPoint          = 15
	opCapability          = 17
	opTypeBool            = 20
	opTypeInt             = 21
	opTypeFloat           = 22
	opTypeVector          = 23
	opTypeMatrix          = 24
	opTypeImage           = 25
	opTypeSampler         = 26
	opTypeSampledImage    = 27
	opTypeArray           = 28
	opTypeRuntimeArray    = 29
	opTypeStruct          = 30
	opTypePointer         = 32
	opConstant            = 43
	opSpecConstantTrue    = 48
	opSpecConstantFalse   = 49
	opSpecConstant        = 50
	opFunction            = 54
	opFunctionEnd         = 56
	opFunctionCall        = 57
	opVariable            = 59
	opImageTexelPointer   = 60
	opLoad                = 61
	opStore               = 62
	opCopyMemory          = 63
	opAccessChain         = 65
	opInBoundsAccessChain = 66
	opPtrAccessChain      = 67
	opArrayLength         = 68
	opDecorate            = 71
	opMemberDecorate      = 72
	opDecorationGroup     = 73
	opCopyObject          = 83
	opAtomicLoad          = 227
	opAtomicStore         = 228
	opAtomicXor           = 242
	opLabel               = 248
)

const (
	decorationSpecID        = 1
	decorationBufferBlock   = 3
	decorationRowMajor      = 4
	decorationArrayStride   = 6
	decorationMatrixStride  = 7
	decorationBuiltIn       = 11
	decorationFlat          = 14
	decorationNonWritable   = 24
	decorationLocation      = 30
	decorationComponent     = 31
	decorationIndex         = 32
	decorationBinding       = 33
	decorationDescriptorSet = 34
	decorationOffset        = 35
)

const (
	classUniformConstant = 0
	classInput           = 1
	classUniform         = 2
	classOutput          = 3
	classPushConstant    = 9
	classStorageBuffer   = 12
)

// Capability is something that a module needs of a device.
type Capability uint32

// capabilities lists those that every Vulkan 1.1 device has, which have no cause,
// and the others that a shader's author is likely to meet.
var capabilities = map[Capability]struct{ name, cause string }{
	0:    {"Matrix", ""},
	1:    {"Shader", ""},
	40:   {"InputAttachment", ""},
	43:   {"Sampled1D", ""},
	44:   {"Image1D", ""},
	46:   {"SampledBuffer", ""},
	47:   {"ImageBuffer", ""},
	49:   {"StorageImageExtendedFormats", ""},
	50:   {"ImageQuery", ""},
	51:   {"DerivativeControl", ""},
	4437: {"DeviceGroup", ""},

	2:    {"Geometry", "gl_PrimitiveID or gl_Layer"},
	9:    {"Float16", "16-bit floats"},
	10:   {"Float64", "double precision"},
	11:   {"Int64", "64-bit integers"},
	22:   {"Int16", "16-bit integers"},
	25:   {"ImageGatherExtended", "textureGatherOffsets or a variable gather offset"},
	29:   {"SampledImageArrayDynamicIndexing", "a variable index into an array of samplers"},
	32:   {"ClipDistance", "gl_ClipDistance"},
	33:   {"CullDistance", "gl_CullDistance"},
	35:   {"SampleRateShading", "gl_SampleID, gl_SamplePosition or a sample input"},
	39:   {"Int8", "8-bit integers"},
	45:   {"SampledCubeArray", "samplerCubeArray"},
	52:   {"InterpolationFunction", "an interpolateAt function"},
	61:   {"GroupNonUniform", "subgroup operations"},
	4427: {"DrawParameters", "gl_DrawID, gl_BaseVertex or gl_BaseInstance"},
	4433: {"StorageBuffer16BitAccess", "16-bit members of a buffer"},
	4439: {"MultiView", "gl_ViewIndex"},
	5301: {"ShaderNonUniform", "nonuniformEXT"},
	5302: {"RuntimeDescriptorArray", "an unsized array of descriptors"},
	5347: {"PhysicalStorageBufferAddresses", "buffer references"},
	5379: {"DemoteToHelperInvocation", "demote"},
}

func (c Capability) String() string {
	if known, ok := capabilities[c]; ok {
		return known.name
	}
	return fmt.Sprint("number ", uint32(c))
}

// coreExtensions need no device extension or feature in Vulkan 1.1.
var coreExtensions = []string{"SPV_KHR_storage_buffer_storage_class", "SPV_KHR_device_group"}
