// What users' sources expect of the C library, which NVRTC lacks.
typedef i8 int8_t;
typedef i16 int16_t;
typedef i32 int32_t;
typedef i64 int64_t;
typedef u8 uint8_t;
typedef u16 uint16_t;
typedef u32 uint32_t;
typedef u64 uint64_t;
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define FLT_MAX 3.402823466e+38f

// An address that passes for whichever pointer a user's function declares.
struct AnyPointer {
  const void* at;
  template <class T> INLINE operator T*() const { return (T*)at; }
};
