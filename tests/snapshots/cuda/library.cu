// t0 = logaddexp(log10(log2(log1p(log(expm1(exp(x[i0])))))), y[i0])
// t1 = cosh(sinh(atan2(atan(acos(asin(tan(cos(sin(t0)))))), y[i0])))
// t2 = pow(hypot(atanh(acosh(asinh(tanh(t1)))), y[i0]), y[i0])
// result[i0] = rsqrt(sigmoid(erf(t2)) * normal_cdf(sigmoid(erf(t2))))
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const double* x, const double* y, double* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<8>(x + i64(v2), v3);
  const auto raw5 = load<8>(y + i64(v2), v3);
  // Compute and store.
  const double v6 = bitcast<double>(u64(raw4.y) << 32 | raw4.x);
  const double v7 = exp(v6);
  const double v8 = expm1(v7);
  const double v9 = log(v8);
  const double v10 = log1p(v9);
  const double v11 = log2(v10);
  const double v12 = log10(v11);
  const double v13 = bitcast<double>(u64(raw5.y) << 32 | raw5.x);
  const bool v14 = v12 == v13;
  const double v15 = v12 + 0.6931471805599453;
  const double v16 = maximum(v12, v13);
  const double v17 = v12 - v13;
  const double v18 = fabs(v17);
  const double v19 = -v18;
  const double v20 = exp(v19);
  const double v21 = log1p(v20);
  const double v22 = v16 + v21;
  const double v23 = v14 ? v15 : v22;
  const double v24 = sin(v23);
  const double v25 = cos(v24);
  const double v26 = tan(v25);
  const double v27 = asin(v26);
  const double v28 = acos(v27);
  const double v29 = atan(v28);
  const double v30 = atan2(v29, v13);
  const double v31 = sinh(v30);
  const double v32 = cosh(v31);
  const double v33 = tanh(v32);
  const double v34 = asinh(v33);
  const double v35 = acosh(v34);
  const double v36 = atanh(v35);
  const double v37 = hypot(v36, v13);
  const double v38 = pow(v37, v13);
  const double v39 = erf(v38);
  const bool v40 = v39 < 0.0;
  const double v41 = fabs(v39);
  const double v42 = -v41;
  const double v43 = exp(v42);
  const double v44 = v40 ? v43 : 1.0;
  const double v45 = v43 + 1.0;
  const double v46 = v44 / v45;
  const double v47 = v46 * (-0.7071067811865476);
  const double v48 = erfc(v47);
  const double v49 = v48 * 0.5;
  const double v50 = v46 * v49;
  const double v51 = sqrt(v50);
  const double v52 = 1.0 / v51;
  store<8>(result + i64(v2), v3, u32(bitcast<u64>(v52) >> 0), u32(bitcast<u64>(v52) >> 32));
}
