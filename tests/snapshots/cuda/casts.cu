// t0 = bool(float32(uint32(int64(uint8(bfloat16(int16(x[i0])))))))
// result[i0] = int8(t0)
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const float* x, i8* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(x + i64(v2), v3);
  // Compute and store.
  const float v5 = bitcast<float>(raw4.x);
  const u32 v6 = bitcast<u32>(float(double(v5)));
  const double v7 = fabs(double(v5));
  const double v8 = fabs(double(float(double(v5))));
  const bool v9 = v7 < v8;
  const u32 v10 = v6 - u32(v9);
  const bool v11 = double(float(double(v5))) < double(v5);
  const bool v12 = double(v5) < double(float(double(v5)));
  const bool v13 = v11 | v12;
  const u32 v14 = v10 | u32(v13);
  const float v15 = bitcast<float>(v14);
  const float v16 = round_float16(v15);
  const bool v17 = v16 <= (-32768.0f);
  const bool v18 = 32768.0f <= v16;
  const bool v19 = v17 | v18;
  const bool v20 = v16 == v16;
  const bool v21 = !v20;
  const bool v22 = v19 | v21;
  const float v23 = v22 ? 0.0f : v16;
  const i16 v24 = v18 ? i16(32767) : i16(v23);
  const i16 v25 = v17 ? i16(-32768) : v24;
  const float v26 = small_to_float(v25);
  const float v27 = round_bfloat16(v26);
  const bool v28 = v27 <= 0.0f;
  const bool v29 = 256.0f <= v27;
  const bool v30 = v28 | v29;
  const bool v31 = v27 == v27;
  const bool v32 = !v31;
  const bool v33 = v30 | v32;
  const float v34 = v33 ? 0.0f : v27;
  const u8 v35 = v29 ? u8(255) : u8(v34);
  const u8 v36 = v28 ? u8(0) : v35;
  const bool v37 = float(u32(i64(v36))) != 0.0f;
  store<1>(result + i64(v2), v3, u32(u8(i8(v37))) << 0);
}
