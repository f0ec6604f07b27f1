#pragma once

// Basis Universal's transcoder, without the formats that neither glTF nor the renderers use. They are most of its code.
#define BASISD_SUPPORT_KTX2 0
#define BASISD_SUPPORT_KTX2_ZSTD 0
#define BASISD_SUPPORT_XUASTC 0
#define BASISD_SUPPORT_UASTC_HDR 0
#define BASISD_SUPPORT_ATC 0
#define BASISD_SUPPORT_DXT1 0
#define BASISD_SUPPORT_DXT5A 0
#define BASISD_SUPPORT_ETC2_EAC_RG11 0
#define BASISD_SUPPORT_FXT1 0
#define BASISD_SUPPORT_PVRTC1 0
#define BASISD_SUPPORT_PVRTC2 0

#include <basisu_transcoder.h>
