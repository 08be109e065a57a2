"""The functions that use Intel's matrix unit, AMX."""

from __future__ import annotations

_PERMIT, _TILE_DATA, _ARCH_PRCTL = 0x1023, 18, 158  # Linux's numbers.
_SQUARE_BYTES = 16 * 64
# Palette 1, with eight registers of 16 rows by 64 bytes.
_SHAPES = bytes([1, *[0] * 15, *[64, 0] * 8, *[0] * 16, *[16] * 8, *[0] * 8])
_SIGNATURES = {
    "ldtilecfg": "ptr",
    "tilerelease": "",
    "tilezero": "i8",
    "tileloadd64": "i8, ptr, i64",
    "tilestored64": "i8, ptr, i64",
}
INSTRUCTIONS = {"bfloat16": "tdpbf16ps", "uint32": "tdpbusd", "int32": "tdpbsud"}  # By the left operand.


def amx_permitted() -> str:
    """A process must ask before its first use, and may be refused. Threads that ask together get the same answer."""
    return f"""@amx_answer = internal global i64 1, align 8
declare i64 @syscall(i64, ...)
define internal i1 @amx_permitted() {{
entry:
  %before = load atomic i64, ptr @amx_answer monotonic, align 8
  %is_new = icmp sgt i64 %before, 0
  br i1 %is_new, label %ask, label %known
ask:
  %given = call i64 (i64, ...) @syscall(i64 {_ARCH_PRCTL}, i64 {_PERMIT}, i64 {_TILE_DATA})
  store atomic i64 %given, ptr @amx_answer monotonic, align 8
  br label %known
known:
  %answer = phi i64 [%before, %entry], [%given, %ask]
  %is_permitted = icmp eq i64 %answer, 0
  ret i1 %is_permitted
}}"""


def amx_product(instruction: str) -> str:
    """For `AmxProduct`, with distances in bytes. Registers 0 to 3 hold sums, 4 and 5 rows, and 6 and 7 columns.

    They are given up at the end, so that other code finds the unit as it expects to.
    """

    signatures = _SIGNATURES | {instruction: "i8, i8, i8"}

    def for_sums(text: str) -> str:
        return "\n".join(f"  call void @llvm.x86.{text.format(k=k)}" for k in range(4))

    return f"""{"".join(f"declare void @llvm.x86.{name}({kinds}){chr(10)}" for name, kinds in signatures.items())}\
@amx_shapes = internal constant [64 x i8] [{", ".join(f"i8 {byte}" for byte in _SHAPES)}], align 64
define internal void @amx_product(ptr %sums, ptr %left, ptr %right, i64 %pitch, i64 %apart, i64 %blocks, i64 %steps, \
i1 %adds) noinline {{
entry:
  call void @llvm.x86.ldtilecfg(ptr @amx_shapes)
  %down = mul i64 %pitch, 16
  %end = mul i64 %steps, {_SQUARE_BYTES}
  br label %block
block:
  %number = phi i64 [0, %entry], [%next, %store]
  %sums0 = getelementptr [128 x i8], ptr %sums, i64 %number
  %sums1 = getelementptr i8, ptr %sums0, i64 64
  %sums2 = getelementptr i8, ptr %sums0, i64 %down
  %sums3 = getelementptr i8, ptr %sums1, i64 %down
  %across = mul i64 %number, %apart
  %own = getelementptr [2 x i8], ptr %right, i64 %across
  br i1 %adds, label %load, label %clear
load:
{for_sums("tileloadd64(i8 {k}, ptr %sums{k}, i64 %pitch)")}
  br label %step
clear:
{for_sums("tilezero(i8 {k})")}
  br label %step
step:
  %at = phi i64 [0, %load], [0, %clear], [%later, %step]
  %at4 = getelementptr i8, ptr %left, i64 %at
  %at5 = getelementptr i8, ptr %at4, i64 %apart
  %at6 = getelementptr i8, ptr %own, i64 %at
  %at7 = getelementptr i8, ptr %at6, i64 %apart
  call void @llvm.x86.tileloadd64(i8 4, ptr %at4, i64 64)
  call void @llvm.x86.tileloadd64(i8 6, ptr %at6, i64 64)
  call void @llvm.x86.{instruction}(i8 0, i8 4, i8 6)
  call void @llvm.x86.tileloadd64(i8 7, ptr %at7, i64 64)
  call void @llvm.x86.{instruction}(i8 1, i8 4, i8 7)
  call void @llvm.x86.tileloadd64(i8 5, ptr %at5, i64 64)
  call void @llvm.x86.{instruction}(i8 2, i8 5, i8 6)
  call void @llvm.x86.{instruction}(i8 3, i8 5, i8 7)
  %later = add i64 %at, {_SQUARE_BYTES}
  %goes_on = icmp slt i64 %later, %end
  br i1 %goes_on, label %step, label %store
store:
{for_sums("tilestored64(i8 {k}, ptr %sums{k}, i64 %pitch)")}
  %next = add i64 %number, 1
  %has_more = icmp slt i64 %next, %blocks
  br i1 %has_more, label %block, label %done
done:
  call void @llvm.x86.tilerelease()
  ret void
}}"""
