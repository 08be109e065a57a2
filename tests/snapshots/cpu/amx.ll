define void @amx_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [16 x i32], align 64
  %4 = alloca [16 x i32], align 64
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %7 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %8 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %9 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  ; ... 8 more of the last 1 lines: bed3578c
  %18 = call i1 @amx_permitted()
  %19 = sext i32 %0 to i64
  br label %head47
head47:
  %20 = phi i64 [%19, %entry], [%21, %after58]
  br i1 (icmp slt i64 %20, 1), label %body48, label %after49
body48:
  %22 = sext i32 0 to i64
  %23 = getelementptr i32, ptr %3, i64 %22
  store <16 x i32> splat (i32 4294967295), ptr %23, align 1
  %24 = getelementptr i32, ptr %4, i64 %22
  store <16 x i32> splat (i32 4294967295), ptr %24, align 1
  %25 = add i64 %20, 1
  br label %head56
head56:
  %26 = phi i64 [%20, %body48], [%27, %after583]
  br i1 (icmp slt i64 %26, %25), label %body57, label %after58
body57:
  %28 = icmp slt i64 0, %9
  br i1 %28, label %then61, label %after62
then61:
  br label %head64
head64:
  %29 = phi i64 [0, %then61], [%30, %after216]
  br i1 (icmp slt i64 %29, 32), label %body65, label %after66
body65:
  %31 = add i64 %29, 16
  br label %head70
head70:
  %32 = phi i64 [%29, %body65], [%33, %after141]
  br i1 (icmp slt i64 %32, %31), label %body71, label %after72
body71:
  %34 = load <16 x i32>, ptr %24, align 1
  %35 = icmp slt i64 %32, 32
  %36 = mul i64 %26, 32
  %37 = call i64 @llvm.smin.i64(i64 (sub i64 32, %36), i64 32)
  %38 = select i1 %35, i64 %37, i64 0
  %39 = sub i64 %38, (urem i64 %38, 32)
  br label %head83
head83:
  %40 = phi i64 [0, %body71], [%41, %body84]
  %42 = phi <16 x i32> [%34, %body71], [%43, %body84]
  br i1 (icmp slt i64 %40, %39), label %body84, label %after85
body84:
  %44 = getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 (mul i64 (add i64 %32, 4), %10), (mul i64 (add i64 %36, %40), %11))), i64 0
  call void @llvm.prefetch.p0(ptr %44, i32 0, i32 2, i32 1)
  %45 = add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %32, i64 31)), %10), (mul i64 %36, %11)), (add i64 %40, %22)
  %46 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %5, i64 %45), align 1) to <16 x i32>), splat (i32 16)) to <16 x float>
  %47 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %5, i64 (add i64 %45, 16)), align 1) to <16 x i32>), splat (i32 16)) to <16 x float>
  %48 = add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %32, 16), 256)), (mul i64 (udiv i64 %40, 32), 256)), (mul i64 (urem i64 %32, 16), 16)), %22
  %49 = add i64 %48, 5120
  %50 = bitcast <16 x float> %46 to <16 x i32>
  %51 = udiv <16 x i32> %50, splat (i32 65536)
  %52 = bitcast <16 x float> %47 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %51, (and <16 x i32> %52, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %49), align 1
  %41 = add nsw i64 %40, 32
  %53 = sub <16 x i32> (mul <16 x i32> %50, splat (i32 2)), splat (i32 1)
  %54 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %53, <16 x i32> (sub <16 x i32> (mul <16 x i32> %52, splat (i32 2)), splat (i32 1)))
  %43 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %42, <16 x i32> %54)
  br label %head83
after85:
  br label %head139
head139:
  %55 = phi i64 [%39, %after85], [%56, %body140]
  %57 = phi <16 x i32> [%42, %after85], [%58, %body140]
  br i1 (icmp slt i64 %55, %37), label %body140, label %after141
body140:
  %59 = getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 (mul i64 (add i64 %32, 4), %10), (mul i64 (add i64 %36, %55), %11))), i64 0
  call void @llvm.prefetch.p0(ptr %59, i32 0, i32 2, i32 1)
  %60 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %32, i64 31)), %10), (mul i64 %36, %11)
  %61 = add i64 %55, %22
  %62 = add i64 %60, %61
  %63 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %38, i64 %61)), i64 16)), i64 0)) to i32
  %64 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %63, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %65 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %64
  %66 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %5, i64 %62), i32 1, <16 x i1> %65, <16 x i16> zeroinitializer)) to <16 x i32>
  %67 = bitcast <16 x i32> (shl <16 x i32> %66, splat (i32 16)) to <16 x float>
  %68 = add i64 %62, 16
  %69 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %38, i64 (add i64 %61, 16))), i64 16)), i64 0)) to i32
  %70 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %69, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %71 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %70
  %72 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %5, i64 %68), i32 1, <16 x i1> %71, <16 x i16> zeroinitializer)) to <16 x i32>
  %73 = bitcast <16 x i32> (shl <16 x i32> %72, splat (i32 16)) to <16 x float>
  %74 = add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %32, 16), 256)), (mul i64 (udiv i64 %55, 32), 256)), (mul i64 (urem i64 %32, 16), 16)), %22
  %75 = add i64 %74, 5120
  %76 = bitcast <16 x float> %67 to <16 x i32>
  %77 = udiv <16 x i32> %76, splat (i32 65536)
  %78 = bitcast <16 x float> %73 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %77, (and <16 x i32> %78, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %75), align 1
  %56 = add nsw i64 %55, 32
  %79 = sub <16 x i32> (mul <16 x i32> %76, splat (i32 2)), splat (i32 1)
  %80 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %79, <16 x i32> (sub <16 x i32> (mul <16 x i32> %78, splat (i32 2)), splat (i32 1)))
  %58 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %57, <16 x i32> %80)
  br label %head139
after141:
  store <16 x i32> %57, ptr %24, align 1
  %33 = add nsw i64 %32, 1
  br label %head70
after72:
  %81 = call i64 @llvm.smin.i64(i64 (sub i64 32, (mul i64 %26, 32)), i64 32)
  br label %head214
head214:
  %82 = phi i64 [0, %after72], [%83, %body215]
  br i1 (icmp slt i64 %82, %81), label %body215, label %after216
body215:
  %84 = add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %29, 16), 256)), (mul i64 (udiv i64 %82, 32), 256)), %22
  %85 = getelementptr float, ptr %6, i64 (add i64 %84, 5120)
  %86 = load <16 x float>, ptr %85, align 1
  ; ... 15 more of the last 2 lines: 86e7aca7
  %117 = shufflevector <16 x float> %88, <16 x float> %88, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  ; ... 15 more of the last 1 lines: a12be342
  %133 = add <16 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %134 = icmp eq <16 x i32> (and <16 x i32> %133, splat (i32 1)), splat (i32 0)
  %135 = select <16 x i1> %134, <16 x float> %90, <16 x float> %119
  %136 = shufflevector <16 x float> %135, <16 x float> %135, <16 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5, i32 10, i32 11, i32 8, i32 9, i32 14, i32 15, i32 12, i32 13>
  ; ... 15 more of the last 2 lines: d9b24f60
  ; ... 2 more of the last 33 lines: be0737df
  %233 = icmp eq <16 x i32> (and <16 x i32> %133, splat (i32 8)), splat (i32 0)
  store <16 x float> (select <16 x i1> %233, <16 x float> %203, <16 x float> %202), ptr %85, align 1
  ; ... 15 more of the last 1 lines: c7a00aba
  %83 = add nsw i64 %82, 32
  br label %head214
after216:
  %30 = add nsw i64 %29, 16
  br label %head64
after66:
  br label %after62
after62:
  br i1 (xor i1 %28, -1), label %then414, label %after415
then414:
  %234 = mul i64 %26, 32
  %235 = call i64 @llvm.smin.i64(i64 (sub i64 32, %234), i64 32)
  br label %head420
head420:
  %236 = phi i64 [0, %then414], [%237, %after427]
  br i1 (icmp slt i64 %236, %235), label %body421, label %after422
body421:
  br label %head425
head425:
  %238 = phi i64 [0, %body421], [%239, %after502]
  br i1 (icmp slt i64 %238, 16), label %body426, label %after427
body426:
  %240 = load <16 x i32>, ptr %24, align 1
  %241 = add i64 %236, %238
  %242 = add i64 %241, 16
  %243 = select i1 (icmp slt i64 %242, %235), i64 32, i64 0
  %244 = sub i64 %243, (urem i64 %243, 16)
  br label %head437
head437:
  %245 = phi i64 [0, %body426], [%246, %body438]
  %247 = phi <16 x i32> [%240, %body426], [%248, %body438]
  br i1 (icmp slt i64 %245, %244), label %body438, label %after439
body438:
  %249 = mul i64 %245, %10
  %250 = add i64 %234, %241
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 %249, (mul i64 (add i64 %250, 32), %11))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 %249, (mul i64 (add i64 %250, 48), %11))), i64 0), i32 0, i32 2, i32 1)
  %251 = add i64 %235, -1
  %252 = mul i64 (add i64 %234, (call i64 @llvm.smin.i64(i64 %241, i64 %251))), %11
  %253 = add i64 %245, %22
  %254 = shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %5, i64 (add i64 %252, %253)), align 1) to <16 x i32>), splat (i32 16)
  %255 = bitcast <16 x i32> %254 to <16 x float>
  %256 = load <16 x i16>, ptr (getelementptr i16, ptr %5, i64 (add i64 (mul i64 (add i64 %234, (call i64 @llvm.smin.i64(i64 %242, i64 %251))), %11), %253)), align 1
  %257 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> %256 to <16 x i32>), splat (i32 16)) to <16 x float>
  %258 = add i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %245, 16), 256)), (mul i64 (udiv i64 %236, 32), 256)), (mul i64 %238, 16)), %22), 5120
  %259 = bitcast <16 x float> %255 to <16 x i32>
  %260 = udiv <16 x i32> %259, splat (i32 65536)
  %261 = bitcast <16 x float> %257 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %260, (and <16 x i32> %261, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %258), align 1
  %246 = add nsw i64 %245, 16
  %262 = sub <16 x i32> (mul <16 x i32> %259, splat (i32 2)), splat (i32 1)
  %263 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %262, <16 x i32> (sub <16 x i32> (mul <16 x i32> %261, splat (i32 2)), splat (i32 1)))
  %248 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %247, <16 x i32> %263)
  br label %head437
after439:
  br label %head500
head500:
  %264 = phi i64 [%244, %after439], [%265, %body501]
  %266 = phi <16 x i32> [%247, %after439], [%267, %body501]
  br i1 (icmp slt i64 %264, 32), label %body501, label %after502
body501:
  %268 = mul i64 %264, %10
  %269 = add i64 %234, %241
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 %268, (mul i64 (add i64 %269, 32), %11))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %5, i64 (add i64 %268, (mul i64 (add i64 %269, 48), %11))), i64 0), i32 0, i32 2, i32 1)
  %270 = add i64 %235, -1
  %271 = mul i64 (add i64 %234, (call i64 @llvm.smin.i64(i64 %241, i64 %270))), %11
  %272 = add i64 %264, %22
  %273 = add i64 %271, %272
  %274 = call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 (select i1 (icmp slt i64 %241, %235), i64 32, i64 0), i64 %272)), i64 16)), i64 0)
  %275 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 (trunc i64 %274 to i32), i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %276 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %275
  %277 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %5, i64 %273), i32 1, <16 x i1> %276, <16 x i16> zeroinitializer)) to <16 x i32>
  %278 = bitcast <16 x i32> (shl <16 x i32> %277, splat (i32 16)) to <16 x float>
  %279 = add i64 (mul i64 (add i64 %234, (call i64 @llvm.smin.i64(i64 %242, i64 %270))), %11), %272
  %280 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %243, i64 %272)), i64 16)), i64 0)) to i32
  %281 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %280, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %282 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %281
  %283 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %5, i64 %279), i32 1, <16 x i1> %282, <16 x i16> zeroinitializer)) to <16 x i32>
  %284 = bitcast <16 x i32> (shl <16 x i32> %283, splat (i32 16)) to <16 x float>
  %285 = add i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %264, 16), 256)), (mul i64 (udiv i64 %236, 32), 256)), (mul i64 %238, 16)), %22), 5120
  %286 = bitcast <16 x float> %278 to <16 x i32>
  %287 = udiv <16 x i32> %286, splat (i32 65536)
  %288 = bitcast <16 x float> %284 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %287, (and <16 x i32> %288, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %285), align 1
  %265 = add nsw i64 %264, 16
  %289 = sub <16 x i32> (mul <16 x i32> %286, splat (i32 2)), splat (i32 1)
  %290 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %289, <16 x i32> (sub <16 x i32> (mul <16 x i32> %288, splat (i32 2)), splat (i32 1)))
  %267 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %266, <16 x i32> %290)
  br label %head500
after502:
  store <16 x i32> %266, ptr %24, align 1
  %239 = add nsw i64 %238, 1
  br label %head425
after427:
  %237 = add nsw i64 %236, 32
  br label %head420
after422:
  br label %after415
after415:
  br label %head581
head581:
  %291 = phi i64 [0, %after415], [%292, %after1371]
  br i1 (icmp slt i64 %291, 32), label %body582, label %after583
body582:
  %293 = icmp slt i64 0, %12
  br i1 %293, label %then586, label %after587
then586:
  %294 = call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)
  %295 = mul i64 (udiv i64 (add i64 %294, 31), 32), 32
  br label %head594
head594:
  %296 = phi i64 [0, %then586], [%297, %after602]
  br i1 (icmp slt i64 %296, %295), label %body595, label %after596
body595:
  %298 = add i64 %296, 16
  br label %head600
head600:
  %299 = phi i64 [%296, %body595], [%300, %after674]
  br i1 (icmp slt i64 %299, %298), label %body601, label %after602
body601:
  %301 = load <16 x i32>, ptr %23, align 1
  %302 = icmp slt i64 %299, %294
  %303 = mul i64 %26, 32
  %304 = call i64 @llvm.smin.i64(i64 (sub i64 32, %303), i64 32)
  %305 = select i1 %302, i64 %304, i64 0
  %306 = sub i64 %305, (urem i64 %305, 32)
  br label %head613
head613:
  %307 = phi i64 [0, %body601], [%308, %body614]
  %309 = phi <16 x i32> [%301, %body601], [%310, %body614]
  br i1 (icmp slt i64 %307, %306), label %body614, label %after615
body614:
  %311 = getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 (mul i64 (add i64 (add i64 %291, %299), 4), %13), (mul i64 (add i64 %303, %307), %14))), i64 0
  call void @llvm.prefetch.p0(ptr %311, i32 0, i32 2, i32 1)
  %312 = add i64 (add i64 (mul i64 (add i64 %291, (call i64 @llvm.smin.i64(i64 %299, i64 (add i64 %294, -1)))), %13), (mul i64 %303, %14)), (add i64 %307, %22)
  %313 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %7, i64 %312), align 1) to <16 x i32>), splat (i32 16)) to <16 x float>
  %314 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 %312, 16)), align 1) to <16 x i32>), splat (i32 16)) to <16 x float>
  %315 = add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %299, 16), 256)), (mul i64 (udiv i64 %307, 32), 256)), (mul i64 (urem i64 %299, 16), 16)), %22
  %316 = add i64 %315, 4608
  %317 = bitcast <16 x float> %313 to <16 x i32>
  %318 = udiv <16 x i32> %317, splat (i32 65536)
  %319 = bitcast <16 x float> %314 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %318, (and <16 x i32> %319, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %316), align 1
  %308 = add nsw i64 %307, 32
  %320 = sub <16 x i32> (mul <16 x i32> %317, splat (i32 2)), splat (i32 1)
  %321 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %320, <16 x i32> (sub <16 x i32> (mul <16 x i32> %319, splat (i32 2)), splat (i32 1)))
  %310 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %309, <16 x i32> %321)
  br label %head613
after615:
  br label %head672
head672:
  %322 = phi i64 [%306, %after615], [%323, %body673]
  %324 = phi <16 x i32> [%309, %after615], [%325, %body673]
  br i1 (icmp slt i64 %322, %304), label %body673, label %after674
body673:
  %326 = getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 (mul i64 (add i64 (add i64 %291, %299), 4), %13), (mul i64 (add i64 %303, %322), %14))), i64 0
  call void @llvm.prefetch.p0(ptr %326, i32 0, i32 2, i32 1)
  %327 = add i64 (mul i64 (add i64 %291, (call i64 @llvm.smin.i64(i64 %299, i64 (add i64 %294, -1)))), %13), (mul i64 %303, %14)
  %328 = add i64 %322, %22
  %329 = add i64 %327, %328
  %330 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %305, i64 %328)), i64 16)), i64 0)) to i32
  %331 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %330, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %332 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %331
  %333 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %7, i64 %329), i32 1, <16 x i1> %332, <16 x i16> zeroinitializer)) to <16 x i32>
  %334 = bitcast <16 x i32> (shl <16 x i32> %333, splat (i32 16)) to <16 x float>
  %335 = add i64 %329, 16
  %336 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %305, i64 (add i64 %328, 16))), i64 16)), i64 0)) to i32
  %337 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %336, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %338 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %337
  %339 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %7, i64 %335), i32 1, <16 x i1> %338, <16 x i16> zeroinitializer)) to <16 x i32>
  %340 = bitcast <16 x i32> (shl <16 x i32> %339, splat (i32 16)) to <16 x float>
  %341 = add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %299, 16), 256)), (mul i64 (udiv i64 %322, 32), 256)), (mul i64 (urem i64 %299, 16), 16)), %22
  %342 = add i64 %341, 4608
  %343 = bitcast <16 x float> %334 to <16 x i32>
  %344 = udiv <16 x i32> %343, splat (i32 65536)
  %345 = bitcast <16 x float> %340 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %344, (and <16 x i32> %345, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %342), align 1
  %323 = add nsw i64 %322, 32
  %346 = sub <16 x i32> (mul <16 x i32> %343, splat (i32 2)), splat (i32 1)
  %347 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %346, <16 x i32> (sub <16 x i32> (mul <16 x i32> %345, splat (i32 2)), splat (i32 1)))
  %325 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %324, <16 x i32> %347)
  br label %head672
after674:
  store <16 x i32> %324, ptr %23, align 1
  %300 = add nsw i64 %299, 1
  br label %head600
after602:
  %297 = add nsw i64 %296, 16
  br label %head594
after596:
  br label %after587
after587:
  br i1 (xor i1 %293, -1), label %then748, label %after749
then748:
  %348 = mul i64 %26, 32
  %349 = call i64 @llvm.smin.i64(i64 (sub i64 32, %348), i64 32)
  br label %head754
head754:
  %350 = phi i64 [0, %then748], [%351, %after934]
  br i1 (icmp slt i64 %350, %349), label %body755, label %after756
body755:
  br label %head759
head759:
  %352 = phi i64 [0, %body755], [%353, %after845]
  br i1 (icmp slt i64 %352, 16), label %body760, label %after761
body760:
  %354 = load <16 x i32>, ptr %23, align 1
  %355 = add i64 %350, %352
  %356 = add i64 %355, 16
  %357 = icmp slt i64 %356, %349
  %358 = call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)
  %359 = select i1 %357, i64 %358, i64 0
  %360 = sub i64 %359, (urem i64 %359, 16)
  br label %head773
head773:
  %361 = phi i64 [0, %body760], [%362, %body774]
  %363 = phi <16 x i32> [%354, %body760], [%364, %body774]
  br i1 (icmp slt i64 %361, %360), label %body774, label %after775
body774:
  %365 = mul i64 (add i64 %291, %361), %13
  %366 = add i64 %348, %355
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 %365, (mul i64 (add i64 %366, 32), %14))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 %365, (mul i64 (add i64 %366, 48), %14))), i64 0), i32 0, i32 2, i32 1)
  %367 = mul i64 %291, %13
  %368 = add i64 %349, -1
  %369 = add i64 %367, (mul i64 (add i64 %348, (call i64 @llvm.smin.i64(i64 %355, i64 %368))), %14)
  %370 = add i64 %361, %22
  %371 = shl <16 x i32> (zext <16 x i16> (load <16 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 %369, %370)), align 1) to <16 x i32>), splat (i32 16)
  %372 = bitcast <16 x i32> %371 to <16 x float>
  %373 = load <16 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 (add i64 %367, (mul i64 (add i64 %348, (call i64 @llvm.smin.i64(i64 %356, i64 %368))), %14)), %370)), align 1
  %374 = bitcast <16 x i32> (shl <16 x i32> (zext <16 x i16> %373 to <16 x i32>), splat (i32 16)) to <16 x float>
  %375 = add i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %361, 16), 256)), (mul i64 (udiv i64 %350, 32), 256)), (mul i64 %352, 16)), %22), 4608
  %376 = bitcast <16 x float> %372 to <16 x i32>
  %377 = udiv <16 x i32> %376, splat (i32 65536)
  %378 = bitcast <16 x float> %374 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %377, (and <16 x i32> %378, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %375), align 1
  %362 = add nsw i64 %361, 16
  %379 = sub <16 x i32> (mul <16 x i32> %376, splat (i32 2)), splat (i32 1)
  %380 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %379, <16 x i32> (sub <16 x i32> (mul <16 x i32> %378, splat (i32 2)), splat (i32 1)))
  %364 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %363, <16 x i32> %380)
  br label %head773
after775:
  %381 = mul i64 (udiv i64 (add i64 %358, 31), 32), 32
  br label %head843
head843:
  %382 = phi i64 [%360, %after775], [%383, %body844]
  %384 = phi <16 x i32> [%363, %after775], [%385, %body844]
  br i1 (icmp slt i64 %382, %381), label %body844, label %after845
body844:
  %386 = mul i64 (add i64 %291, %382), %13
  %387 = add i64 %348, %355
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 %386, (mul i64 (add i64 %387, 32), %14))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i16, ptr %7, i64 (add i64 %386, (mul i64 (add i64 %387, 48), %14))), i64 0), i32 0, i32 2, i32 1)
  %388 = mul i64 %291, %13
  %389 = add i64 %349, -1
  %390 = add i64 %388, (mul i64 (add i64 %348, (call i64 @llvm.smin.i64(i64 %355, i64 %389))), %14)
  %391 = add i64 %382, %22
  %392 = add i64 %390, %391
  %393 = call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 (select i1 (icmp slt i64 %355, %349), i64 %358, i64 0), i64 %391)), i64 16)), i64 0)
  %394 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 (trunc i64 %393 to i32), i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %395 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %394
  %396 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %7, i64 %392), i32 1, <16 x i1> %395, <16 x i16> zeroinitializer)) to <16 x i32>
  %397 = bitcast <16 x i32> (shl <16 x i32> %396, splat (i32 16)) to <16 x float>
  %398 = add i64 (add i64 %388, (mul i64 (add i64 %348, (call i64 @llvm.smin.i64(i64 %356, i64 %389))), %14)), %391
  %399 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %359, i64 %391)), i64 16)), i64 0)) to i32
  %400 = shufflevector <16 x i32> (insertelement <16 x i32> poison, i32 %399, i32 0), <16 x i32> poison, <16 x i32> zeroinitializer
  %401 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %400
  %402 = zext <16 x i16> (call <16 x i16> @llvm.masked.load.v16i16.p0(ptr (getelementptr i16, ptr %7, i64 %398), i32 1, <16 x i1> %401, <16 x i16> zeroinitializer)) to <16 x i32>
  %403 = bitcast <16 x i32> (shl <16 x i32> %402, splat (i32 16)) to <16 x float>
  %404 = add i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %382, 16), 256)), (mul i64 (udiv i64 %350, 32), 256)), (mul i64 %352, 16)), %22), 4608
  %405 = bitcast <16 x float> %397 to <16 x i32>
  %406 = udiv <16 x i32> %405, splat (i32 65536)
  %407 = bitcast <16 x float> %403 to <16 x i32>
  store <16 x float> (bitcast <16 x i32> (or <16 x i32> %406, (and <16 x i32> %407, splat (i32 4294901760))) to <16 x float>), ptr (getelementptr float, ptr %6, i64 %404), align 1
  %383 = add nsw i64 %382, 16
  %408 = sub <16 x i32> (mul <16 x i32> %405, splat (i32 2)), splat (i32 1)
  %409 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %408, <16 x i32> (sub <16 x i32> (mul <16 x i32> %407, splat (i32 2)), splat (i32 1)))
  %385 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %384, <16 x i32> %409)
  br label %head843
after845:
  store <16 x i32> %384, ptr %23, align 1
  %353 = add nsw i64 %352, 1
  br label %head759
after761:
  %410 = mul i64 (udiv i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)), 31), 32), 32
  br label %head932
head932:
  %411 = phi i64 [0, %after761], [%412, %body933]
  br i1 (icmp slt i64 %411, %410), label %body933, label %after934
body933:
  %413 = add i64 (add i64 (add i64 (mul i64 %worker, 6144), (mul i64 (udiv i64 %411, 16), 256)), (mul i64 (udiv i64 %350, 32), 256)), %22
  %414 = getelementptr float, ptr %6, i64 (add i64 %413, 4608)
  %415 = load <16 x float>, ptr %414, align 1
  ; ... 15 more of the last 2 lines: 6221c8d0
  %446 = shufflevector <16 x float> %417, <16 x float> %417, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  ; ... 15 more of the last 1 lines: 4a5a480f
  %462 = add <16 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %463 = icmp eq <16 x i32> (and <16 x i32> %462, splat (i32 1)), splat (i32 0)
  %464 = select <16 x i1> %463, <16 x float> %419, <16 x float> %448
  %465 = shufflevector <16 x float> %464, <16 x float> %464, <16 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5, i32 10, i32 11, i32 8, i32 9, i32 14, i32 15, i32 12, i32 13>
  ; ... 15 more of the last 2 lines: f7ad012f
  ; ... 2 more of the last 33 lines: b99d13bc
  %562 = icmp eq <16 x i32> (and <16 x i32> %462, splat (i32 8)), splat (i32 0)
  store <16 x float> (select <16 x i1> %562, <16 x float> %532, <16 x float> %531), ptr %414, align 1
  ; ... 15 more of the last 1 lines: d4859ab2
  %412 = add nsw i64 %411, 16
  br label %head932
after934:
  %351 = add nsw i64 %350, 32
  br label %head754
after756:
  br label %after749
after749:
  %563 = load <16 x i32>, ptr %23, align 1
  %564 = shufflevector <16 x i32> %563, <16 x i32> %563, <16 x i32> <i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %565 = call <16 x i32> @llvm.umin.v16i32(<16 x i32> %563, <16 x i32> %564)
  ; ... 2 more of the last 2 lines: 64ae952b
  %570 = shufflevector <16 x i32> %569, <16 x i32> %569, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  %571 = extractelement <16 x i32> (call <16 x i32> @llvm.umin.v16i32(<16 x i32> %569, <16 x i32> %570)), i32 0
  ; ... 1 more of the last 9 lines: 57e55c1b
  %581 = udiv i32 %571, 16777216
  %582 = udiv i32 %580, 16777216
  %583 = and i1 %18, (and i1 (icmp ult i32 0, (call i32 @llvm.umin.i32(i32 %581, i32 %582))), (icmp ule i32 142, (add i32 %581, %582)))
  br i1 %583, label %then1152, label %after1153
then1152:
  %584 = mul i64 %worker, 6144
  %585 = add i64 %584, (select i1 (icmp slt i64 1, (add i64 (sub i64 %20, %20), 1)), i64 (mul i64 %291, 144), i64 0)
  %586 = add i64 %584, 4608
  %587 = add i64 %584, 5120
  %588 = udiv i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 32, (mul i64 %26, 32)), i64 32)), 31), 32
  %589 = icmp slt i64 %20, %26
  %590 = getelementptr i32, ptr %6, i64 %585
  %591 = getelementptr i32, ptr %6, i64 %586
  call void @amx_product(ptr %590, ptr %591, ptr (getelementptr i32, ptr %6, i64 %587), i64 (mul i64 144, 4), i64 (mul i64 256, 4), i64 1, i64 %588, i1 %589)
  br label %after1153
after1153:
  br i1 (xor i1 %583, -1), label %then1182, label %after1183
then1182:
  %592 = call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)
  br label %head1187
head1187:
  %593 = phi i64 [0, %then1182], [%594, %after1194]
  br i1 (icmp slt i64 %593, %592), label %body1188, label %after1189
body1188:
  br label %head1192
head1192:
  %595 = phi i64 [0, %body1188], [%596, %after1205]
  br i1 (icmp slt i64 %595, 32), label %body1193, label %after1194
body1193:
  %597 = mul i64 (udiv i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 32, (mul i64 %26, 32)), i64 32)), 31), 32), 16
  br label %head1203
head1203:
  %598 = phi i64 [0, %body1193], [%599, %body1204]
  %600 = phi <16 x float> [splat (float 0x0000000000000000), %body1193], [%601, %body1204]
  ; ... 7 more of the last 1 lines: 76678b3e
  br i1 (icmp slt i64 %598, %597), label %body1204, label %after1205
body1204:
  %616 = mul i64 %worker, 6144
  %617 = add i64 (add i64 (add i64 %616, (add i64 (mul i64 (udiv i64 %593, 16), 256), (mul i64 (urem i64 %593, 16), 16))), (mul i64 (udiv i64 %598, 16), 256)), (urem i64 %598, 16)
  %618 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %617, 4608)), align 1
  %619 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %617, 4624)), align 1
  %620 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %617, 4640)), align 1
  %621 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %617, 4656)), align 1
  %622 = add i64 (add i64 %616, (add i64 (mul i64 (udiv i64 %595, 16), 256), %22)), (mul i64 %598, 16)
  %623 = load <16 x float>, ptr (getelementptr float, ptr %6, i64 (add i64 %622, 5120)), align 1
  %624 = load <16 x float>, ptr (getelementptr float, ptr %6, i64 (add i64 %622, 5376)), align 1
  %599 = add nsw i64 %598, 1
  %625 = bitcast float %618 to i32
  %626 = bitcast i32 (and i32 %625, 4294901760) to float
  %627 = bitcast <16 x float> %623 to <16 x i32>
  %628 = bitcast <16 x i32> (and <16 x i32> %627, splat (i32 4294901760)) to <16 x float>
  %629 = bitcast i32 (mul i32 %625, 65536) to float
  %630 = bitcast <16 x i32> (mul <16 x i32> %627, splat (i32 65536)) to <16 x float>
  %631 = shufflevector <16 x float> (insertelement <16 x float> poison, float %629, i32 0), <16 x float> poison, <16 x i32> zeroinitializer
  %632 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %631, <16 x float> %630, <16 x float> %600)
  %633 = shufflevector <16 x float> (insertelement <16 x float> poison, float %626, i32 0), <16 x float> poison, <16 x i32> zeroinitializer
  %601 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %633, <16 x float> %628, <16 x float> %632)
  %634 = bitcast <16 x float> %624 to <16 x i32>
  %635 = bitcast <16 x i32> (and <16 x i32> %634, splat (i32 4294901760)) to <16 x float>
  %636 = bitcast <16 x i32> (mul <16 x i32> %634, splat (i32 65536)) to <16 x float>
  %637 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %631, <16 x float> %636, <16 x float> %602)
  %603 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %633, <16 x float> %635, <16 x float> %637)
  %638 = bitcast float %619 to i32
  %639 = bitcast i32 (and i32 %638, 4294901760) to float
  %640 = shufflevector <16 x float> (insertelement <16 x float> poison, float (bitcast i32 (mul i32 %638, 65536) to float), i32 0), <16 x float> poison, <16 x i32> zeroinitializer
  %641 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %640, <16 x float> %630, <16 x float> %604)
  %642 = shufflevector <16 x float> (insertelement <16 x float> poison, float %639, i32 0), <16 x float> poison, <16 x i32> zeroinitializer
  %605 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %642, <16 x float> %628, <16 x float> %641)
  ; ... 2 more of the last 8 lines: c8c21a2b
  %655 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %652, <16 x float> %636, <16 x float> %614)
  %615 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %654, <16 x float> %635, <16 x float> %655)
  br label %head1203
after1205:
  %656 = add i64 (add i64 (add i64 (mul i64 %worker, 6144), (select i1 (icmp slt i64 1, (add i64 (sub i64 %20, %20), 1)), i64 (mul i64 %291, 144), i64 0)), (mul i64 %593, 144)), %595
  %657 = add i64 %656, %22
  %658 = getelementptr float, ptr %6, i64 %657
  %659 = load <16 x float>, ptr %658, align 1
  %660 = shufflevector <16 x i1> (insertelement <16 x i1> poison, i1 (icmp slt i64 %20, %26), i32 0), <16 x i1> poison, <16 x i32> zeroinitializer
  store <16 x float> (fadd <16 x float> (select <16 x i1> %660, <16 x float> %659, <16 x float> splat (float 0x0000000000000000)), %600), ptr %658, align 1
  %661 = getelementptr float, ptr %6, i64 (add i64 %657, 16)
  %662 = fadd <16 x float> (select <16 x i1> %660, <16 x float> (load <16 x float>, ptr %661, align 1), <16 x float> splat (float 0x0000000000000000)), %602
  store <16 x float> %662, ptr %661, align 1
  ; ... 6 more of the last 3 lines: 04020507
  %596 = add nsw i64 %595, 32
  br label %head1192
after1194:
  %594 = add nsw i64 %593, 4
  br label %head1187
after1189:
  br label %after1183
after1183:
  br i1 (icmp eq i64 %26, %20), label %then1370, label %after1371
then1370:
  br i1 (icmp slt i64 0, %15), label %then1373, label %after1374
then1373:
  %675 = call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)
  br label %head1378
head1378:
  %676 = phi i64 [0, %then1373], [%677, %after1385]
  br i1 (icmp slt i64 %676, %675), label %body1379, label %after1380
body1379:
  br label %head1383
head1383:
  %678 = phi i64 [0, %body1379], [%679, %body1384]
  br i1 (icmp slt i64 %678, 32), label %body1384, label %after1385
body1384:
  %680 = add i64 %678, %22
  %681 = add i64 (add i64 (add i64 (mul i64 %worker, 6144), (select i1 (icmp slt i64 1, (add i64 (sub i64 %20, %20), 1)), i64 (mul i64 %291, 144), i64 0)), (mul i64 %676, 144)), %680
  %682 = load <16 x float>, ptr (getelementptr float, ptr %6, i64 %681), align 1
  %683 = add i64 (mul i64 (add i64 %291, %676), %16), (add i64 %680, %22)
  %684 = fadd <16 x float> %682, splat (float 0x0000000000000000)
  %685 = bitcast <16 x float> %684 to <16 x i32>
  %686 = add <16 x i32> (add <16 x i32> %685, splat (i32 32767)), (and <16 x i32> (lshr <16 x i32> %685, splat (i32 16)), splat (i32 1))
  %687 = trunc <16 x i32> (lshr <16 x i32> (select <16 x i1> (fcmp uno <16 x float> %684, %684), <16 x i32> splat (i32 2143289344), <16 x i32> %686), splat (i32 16)) to <16 x i16>
  store <16 x i16> %687, ptr (getelementptr i16, ptr %8, i64 %683), align 1
  %679 = add nsw i64 %678, 16
  br label %head1383
after1385:
  %677 = add nsw i64 %676, 1
  br label %head1378
after1380:
  br label %after1374
after1374:
  br i1 (icmp slt i64 %15, 1), label %then1418, label %after1419
then1418:
  %688 = call i64 @llvm.smin.i64(i64 (sub i64 32, %291), i64 32)
  br label %head1423
head1423:
  %689 = phi i64 [0, %then1418], [%690, %after1430]
  br i1 (icmp slt i64 %689, %688), label %body1424, label %after1425
body1424:
  br label %head1428
head1428:
  %691 = phi i64 [0, %body1424], [%692, %body1429]
  br i1 (icmp slt i64 %691, 32), label %body1429, label %after1430
body1429:
  %693 = add i64 (add i64 (add i64 (mul i64 %worker, 6144), (select i1 (icmp slt i64 1, (add i64 (sub i64 %20, %20), 1)), i64 (mul i64 %291, 144), i64 0)), (mul i64 %689, 144)), %691
  %694 = load float, ptr (getelementptr float, ptr %6, i64 %693), align 1
  %695 = add i64 (mul i64 (add i64 %291, %689), %16), (mul i64 %691, %17)
  %696 = fadd float %694, 0x0000000000000000
  %697 = bitcast float %696 to i32
  %698 = trunc i32 (lshr i32 (select i1 (fcmp uno float %696, %696), i32 2143289344, i32 (add i32 (add i32 %697, 32767), (and i32 (lshr i32 %697, 16), 1))), 16) to i16
  store i16 %698, ptr (getelementptr i16, ptr %8, i64 %695), align 1
  %692 = add nsw i64 %691, 1
  br label %head1428
after1430:
  %690 = add nsw i64 %689, 1
  br label %head1423
after1425:
  br label %after1419
after1419:
  br label %after1371
after1371:
  %292 = add nsw i64 %291, 32
  br label %head581
after583:
  %27 = add nsw i64 %26, 1
  br label %head56
after58:
  %21 = add nsw i64 %20, 1
  br label %head47
after49:
  ret void
}
@amx_answer = internal global i64 1, align 8
declare i64 @syscall(i64, ...)
define internal i1 @amx_permitted() {
entry:
  %before = load atomic i64, ptr @amx_answer monotonic, align 8
  %is_new = icmp sgt i64 %before, 0
  br i1 %is_new, label %ask, label %known
ask:
  %given = call i64 (i64, ...) @syscall(i64 158, i64 4131, i64 18)
  store atomic i64 %given, ptr @amx_answer monotonic, align 8
  br label %known
known:
  %answer = phi i64 [%before, %entry], [%given, %ask]
  %is_permitted = icmp eq i64 %answer, 0
  ret i1 %is_permitted
}
declare i64 @llvm.smin.i64(i64, i64)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare <16 x i32> @llvm.umin.v16i32(<16 x i32>, <16 x i32>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <16 x i16> @llvm.masked.load.v16i16.p0(ptr, i32, <16 x i1>, <16 x i16>)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.x86.ldtilecfg(ptr)
declare void @llvm.x86.tilerelease()
declare void @llvm.x86.tilezero(i8)
declare void @llvm.x86.tileloadd64(i8, ptr, i64)
declare void @llvm.x86.tilestored64(i8, ptr, i64)
declare void @llvm.x86.tdpbf16ps(i8, i8, i8)
@amx_shapes = internal constant [64 x i8] [i8 1, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 64, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 16, i8 16, i8 16, i8 16, i8 16, i8 16, i8 16, i8 16, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0], align 64
define internal void @amx_product(ptr %sums, ptr %left, ptr %right, i64 %pitch, i64 %apart, i64 %blocks, i64 %steps, i1 %adds) noinline {
entry:
  call void @llvm.x86.ldtilecfg(ptr @amx_shapes)
  %down = mul i64 %pitch, 16
  %end = mul i64 %steps, 1024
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
  call void @llvm.x86.tileloadd64(i8 0, ptr %sums0, i64 %pitch)
  call void @llvm.x86.tileloadd64(i8 1, ptr %sums1, i64 %pitch)
  call void @llvm.x86.tileloadd64(i8 2, ptr %sums2, i64 %pitch)
  call void @llvm.x86.tileloadd64(i8 3, ptr %sums3, i64 %pitch)
  br label %step
clear:
  call void @llvm.x86.tilezero(i8 0)
  call void @llvm.x86.tilezero(i8 1)
  call void @llvm.x86.tilezero(i8 2)
  call void @llvm.x86.tilezero(i8 3)
  br label %step
step:
  %at = phi i64 [0, %load], [0, %clear], [%later, %step]
  %at4 = getelementptr i8, ptr %left, i64 %at
  %at5 = getelementptr i8, ptr %at4, i64 %apart
  %at6 = getelementptr i8, ptr %own, i64 %at
  %at7 = getelementptr i8, ptr %at6, i64 %apart
  call void @llvm.x86.tileloadd64(i8 4, ptr %at4, i64 64)
  call void @llvm.x86.tileloadd64(i8 6, ptr %at6, i64 64)
  call void @llvm.x86.tdpbf16ps(i8 0, i8 4, i8 6)
  call void @llvm.x86.tileloadd64(i8 7, ptr %at7, i64 64)
  call void @llvm.x86.tdpbf16ps(i8 1, i8 4, i8 7)
  call void @llvm.x86.tileloadd64(i8 5, ptr %at5, i64 64)
  call void @llvm.x86.tdpbf16ps(i8 2, i8 5, i8 6)
  call void @llvm.x86.tdpbf16ps(i8 3, i8 5, i8 7)
  %later = add i64 %at, 1024
  %goes_on = icmp slt i64 %later, %end
  br i1 %goes_on, label %step, label %store
store:
  call void @llvm.x86.tilestored64(i8 0, ptr %sums0, i64 %pitch)
  call void @llvm.x86.tilestored64(i8 1, ptr %sums1, i64 %pitch)
  call void @llvm.x86.tilestored64(i8 2, ptr %sums2, i64 %pitch)
  call void @llvm.x86.tilestored64(i8 3, ptr %sums3, i64 %pitch)
  %next = add i64 %number, 1
  %has_more = icmp slt i64 %next, %blocks
  br i1 %has_more, label %block, label %done
done:
  call void @llvm.x86.tilerelease()
  ret void
}
declare <16 x float> @llvm.fmuladd.v16f32(<16 x float>, <16 x float>, <16 x float>)
