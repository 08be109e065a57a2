// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(64, 4)
fma_kk_16x32x2_k0(
    const u64* a,
    const u64* w,
    double* result,
    u32 div_magic,  // to divide by max(min((M + 15) // 16, 128), 1)
    u32 div_shift,  // to divide by max(min((M + 15) // 16, 128), 1)
    i32 divisor,  // min((M + 15) // 16, 128)
    i32 tiles_down,  // (M + 15) // 16
    i32 k_steps,  // (K + 15) // 16
    i64 size,  // -2*((K + 1) // 2)*less(1, M) + less(1, M)*a.stride0 + 2*((K + 1) // 2)
    i32 K,
    i32 M,
    i64 w_stride0,
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 8*((result.stride0) % 2), 1)
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    open_signals(arena + 12288, 2, 64);
    open_signals(arena + 12304, 2, 64);
  }
  __syncthreads();
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * 128;
  const i32 v5 = i32(v3) * divisor;
  const i32 v6 = tile - v5;
  const i32 v7 = tiles_down - v4;
  const i32 v8 = minimum(v7, 128);
  const u32 v9 = u32(v6) % u32(v8);
  const i32 v10 = v4 + i32(v9);
  const i32 v11 = v10 * 16;
  i32 v12 = v11; asm volatile("" : "+r"(v12));
  const u32 v13 = u32(v6) / u32(v8);
  const i32 v14 = i32(v13) * 32;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
  // Start to load the first stages.
  const i32 v16 = minimum(k_steps, 1);
  #pragma unroll 1
  for (i32 early = 0; early < v16; early += 1) {
    const u32 v17 = u32(early) % u32(2);
    const u32 v18 = u32(early) / u32(2);
    wait_for(arena + 12304 + 8 * i32(v17), ~i32(v18) & 1);
    const i32 v19 = i32(v17) * 6144;
    const u32 v20 = u32(thread) / u32(8);
    const i32 v21 = i32(v20) * 128;
    const u32 v22 = u32(thread) % u32(8);
    const i32 v23 = i32(v22) ^ i32(v20);
    const i32 v24 = v23 * 16;
    const i32 v25 = v21 + v24;
    const i32 v26 = v19 + v25;
    const i32 v27 = v12 + i32(v20);
    const i64 v28 = i64(v27) * size;
    const i32 v29 = early * 16;
    const i32 v30 = i32(v22) * 2;
    const i32 v31 = v29 + v30;
    const i64 v32 = v28 + i64(v31);
    const i32 v33 = K - v31;
    const i32 v34 = maximum(v33, 0);
    const i32 v35 = minimum(v34, 2);
    const i32 v36 = v35 * 8;
    const bool v37 = v27 < M;
    const bool v38 = 0 < v34;
    const bool v39 = v37 & v38;
    copy_vector_part(arena + v26 + 0, a + v32 + 0, v36, v39);
    const i64 v40 = size * i64(8);
    const i64 v41 = v32 + v40;
    const i32 v42 = v27 + 8;
    const bool v43 = v42 < M;
    const bool v44 = v43 & v38;
    copy_vector_part(arena + v26 + 1024, a + v41 + 0, v36, v44);
    const i32 v45 = v15 + i32(v20);
    const i64 v46 = i64(v45) * w_stride0;
    const i64 v47 = v46 + i64(v31);
    const bool v48 = v45 < 32;
    const bool v49 = v48 & v38;
    copy_vector_part(arena + v26 + 2048, w + v47 + 0, v36, v49);
    const i64 v50 = w_stride0 * i64(8);
    const i64 v51 = v47 + v50;
    const i32 v52 = v45 + 8;
    // ... 2 more of the last 6 lines: db45e92c
    const bool v63 = v62 < 32;
    const bool v64 = v63 & v38;
    copy_vector_part(arena + v26 + 5120, w + v61 + 0, v36, v64);
    arrive_after_copies(arena + 12288 + 8 * i32(v17));
  }
  // The main loop.
  double acc_0 = 0.0;
  // ... 7 more of the last 1 lines: 6fa1f6fe
  #pragma unroll 1
  for (i32 iteration = 0; iteration < k_steps; iteration += 1) {
    // Start to load a later stage.
    const i32 v65 = iteration + 1;
    const bool v66 = v65 < k_steps;
    if (v66) {
      const u32 v67 = u32(v65) % u32(2);
      const u32 v68 = u32(v65) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v67), ~i32(v68) & 1);
      const i32 v69 = i32(v67) * 6144;
      const u32 v70 = u32(thread) / u32(8);
      const i32 v71 = i32(v70) * 128;
      const u32 v72 = u32(thread) % u32(8);
      const i32 v73 = i32(v72) ^ i32(v70);
      const i32 v74 = v73 * 16;
      const i32 v75 = v71 + v74;
      const i32 v76 = v69 + v75;
      const i32 v77 = v12 + i32(v70);
      const i64 v78 = i64(v77) * size;
      const i32 v79 = iteration * 16;
      const i32 v80 = i32(v72) * 2;
      const i32 v81 = v79 + v80;
      const i64 v82 = v78 + i64(v81);
      const i32 v83 = K - v81;
      const i32 v84 = v83 + i32(-16);
      const i32 v85 = maximum(v84, 0);
      const i32 v86 = minimum(v85, 2);
      const i32 v87 = v86 * 8;
      const bool v88 = v77 < M;
      const bool v89 = 0 < v85;
      const bool v90 = v88 & v89;
      copy_vector_part(arena + v76 + 0, a + v82 + 16, v87, v90);
      const i64 v91 = size * i64(8);
      const i64 v92 = v82 + v91;
      const i32 v93 = v77 + 8;
      const bool v94 = v93 < M;
      const bool v95 = v94 & v89;
      copy_vector_part(arena + v76 + 1024, a + v92 + 16, v87, v95);
      const i32 v96 = v15 + i32(v70);
      const i64 v97 = i64(v96) * w_stride0;
      const i64 v98 = v97 + i64(v81);
      const bool v99 = v96 < 32;
      const bool v100 = v99 & v89;
      copy_vector_part(arena + v76 + 2048, w + v98 + 16, v87, v100);
      const i64 v101 = w_stride0 * i64(8);
      const i64 v102 = v98 + v101;
      const i32 v103 = v96 + 8;
      // ... 2 more of the last 6 lines: 7f7b6ece
      const bool v114 = v113 < 32;
      const bool v115 = v114 & v89;
      copy_vector_part(arena + v76 + 5120, w + v112 + 16, v87, v115);
      arrive_after_copies(arena + 12288 + 8 * i32(v67));
    }
    // Wait for this stage.
    const u32 v116 = u32(iteration) % u32(2);
    const u32 v117 = u32(iteration) / u32(2);
    wait_for(arena + 12288 + 8 * i32(v116), i32(v117) & 1);
    // Multiply its tiles.
    const i32 v118 = iteration * 16;
    const i32 v119 = K - v118;
    const i32 v120 = v119 + 1;
    const u32 v121 = u32(v120) / u32(2);
    const i32 v122 = minimum(i32(v121), 8);
    i32 v123 = v122; asm volatile("" : "+r"(v123));
    double acc_8 = acc_0;
    // ... 7 more of the last 1 lines: 9dde28f5
    #pragma unroll 1
    for (i32 k = 0; k < v123; k += 1) {
      const i32 v124 = i32(v116) * 6144;
      const u32 v125 = u32(thread) / u32(4);
      const u32 v126 = u32(i32(v125)) / u32(4);
      const i32 v127 = i32(v126) * 2;
      const u32 v128 = u32(thread) / u32(2);
      const u32 v129 = u32(i32(v128)) % u32(2);
      const i32 v130 = v127 + i32(v129);
      const i32 v131 = v130 * 128;
      const i32 v132 = k ^ v130;
      const i32 v133 = v132 * 16;
      const i32 v134 = v131 + v133;
      const i32 v135 = v124 + v134;
      const u32 v136 = u32(v135) / u32(8);
      const i32 v137 = i32(v136) * 8;
      const uint4 raw138 = load_shared<16>(arena + v137 + 0, true);
      const uint4 raw139 = load_shared<16>(arena + v137 + 1024, true);
      const u32 v140 = u32(i32(v125)) % u32(4);
      const i32 v141 = i32(v140) * 2;
      const u32 v142 = u32(thread) % u32(2);
      const i32 v143 = v141 + i32(v142);
      const i32 v144 = v143 * 128;
      const i32 v145 = k ^ v143;
      const i32 v146 = v145 * 16;
      const i32 v147 = v144 + v146;
      const i32 v148 = v124 + v147;
      const u32 v149 = u32(v148) / u32(8);
      const i32 v150 = i32(v149) * 8;
      const uint4 raw151 = load_shared<16>(arena + v150 + 2048, true);
      const uint4 raw152 = load_shared<16>(arena + v150 + 3072, true);
      const uint4 raw153 = load_shared<16>(arena + v150 + 4096, true);
      const uint4 raw154 = load_shared<16>(arena + v150 + 5120, true);
      const double v155 = bitcast<double>(u64(raw138.w) << 32 | raw138.z);
      const double v156 = bitcast<double>(u64(raw151.w) << 32 | raw151.z);
      const double v157 = bitcast<double>(u64(raw138.y) << 32 | raw138.x);
      const double v158 = bitcast<double>(u64(raw151.y) << 32 | raw151.x);
      const double v159 = fma(v157, v158, acc_8);
      const double v160 = fma(v155, v156, v159);
      // ... 4 more of the last 4 lines: 16778a2c
      const double v177 = fma(v174, v162, acc_13);
      const double v178 = fma(v173, v161, v177);
      // ... 2 more of the last 2 lines: 5ad95e36
      acc_8 = v160;
      // ... 7 more of the last 1 lines: 2fcae947
    }
    // Hand the stage back.
    arrive(arena + 12304 + 8 * i32(v116));
    acc_0 = acc_8;
    // ... 7 more of the last 1 lines: 4206a799
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v183 = u32(thread) / u32(4);
  const u32 v184 = u32(i32(v183)) / u32(4);
  const i32 v185 = i32(v184) * 2;
  const u32 v186 = u32(thread) / u32(2);
  const u32 v187 = u32(i32(v186)) % u32(2);
  const i32 v188 = v185 + i32(v187);
  const i32 v189 = v188 * 32;
  const u32 v190 = u32(i32(v183)) % u32(4);
  const i32 v191 = i32(v190) * 2;
  const u32 v192 = u32(thread) % u32(2);
  const i32 v193 = v191 + i32(v192);
  const u32 v194 = u32(v188) % u32(4);
  const i32 v195 = i32(v194) * 2;
  const u32 v196 = u32(v188) % u32(2);
  const i32 v197 = v195 + i32(v196);
  const i32 v198 = v197 ^ 0;
  const i32 v199 = v198 * 2;
  const i32 v200 = v193 ^ v199;
  const i32 v201 = v189 + v200;
  const i32 v202 = v201 * 8;
  store_shared<8>(arena + v202 + 0, true, u32(bitcast<u64>(acc_0) >> 0), u32(bitcast<u64>(acc_0) >> 32));
  const i32 v203 = v193 + 8;
  // ... 1 more of the last 5 lines: da9741f0
  const u32 v208 = u32(v207) / u32(16);
  const i32 v209 = v197 ^ i32(v208);
  const i32 v210 = v209 * 2;
  const i32 v211 = v207 ^ v210;
  const i32 v212 = v189 + v211;
  const i32 v213 = v212 * 8;
  store_shared<8>(arena + v213 + 0, true, u32(bitcast<u64>(acc_2) >> 0), u32(bitcast<u64>(acc_2) >> 32));
  const i32 v214 = v193 + 24;
  const u32 v215 = u32(v214) / u32(16);
  const i32 v216 = v197 ^ i32(v215);
  const i32 v217 = v216 * 2;
  const i32 v218 = v214 ^ v217;
  const i32 v219 = v189 + v218;
  const i32 v220 = v219 * 8;
  store_shared<8>(arena + v220 + 0, true, u32(bitcast<u64>(acc_3) >> 0), u32(bitcast<u64>(acc_3) >> 32));
  // ... 4 more of the last 1 lines: 783264eb
  __syncthreads();
  const bool v221 = 0 < in_vectors;
  if (v221) {
    // Epilogue: finish and store the results, 2 at a time.
    const i32 v222 = M - v12;
    const i32 v223 = minimum(v222, 16);
    const i32 v224 = maximum(v223, 0);
    const i32 v225 = v224 * 16;
    const i32 v226 = v225 + 127;
    const u32 v227 = u32(v226) / u32(128);
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < i32(v227); step_0 += 1) {
      const i32 v228 = step_0 * 128;
      const i32 v229 = v228 + thread;
      const u32 v230 = u32(v229) / u32(16);
      const i32 v231 = i32(v230) * 32;
      const u32 v232 = u32(thread) % u32(16);
      const i32 v233 = i32(v232) * 2;
      const u32 v234 = u32(i32(v230)) % u32(4);
      const i32 v235 = i32(v234) * 2;
      const u32 v236 = u32(i32(v230)) % u32(2);
      const i32 v237 = v235 + i32(v236);
      const u32 v238 = u32(v233) / u32(16);
      const i32 v239 = v237 ^ i32(v238);
      const i32 v240 = v239 * 2;
      const i32 v241 = v233 ^ v240;
      const i32 v242 = v231 + v241;
      const i32 v243 = v242 * 8;
      const i32 v244 = v12 + i32(v230);
      const bool v245 = v244 < M;
      const i32 v246 = v15 + v233;
      const bool v247 = v246 < 32;
      const bool v248 = v245 & v247;
      const uint4 raw249 = load_shared<16>(arena + v243 + 0, v248);
      const i32 v250 = v244 + 4;
      const bool v251 = v250 < M;
      const bool v252 = v251 & v247;
      const uint4 raw253 = load_shared<16>(arena + v243 + 1024, v252);
      const i64 v254 = i64(v244) * result_stride0;
      const i64 v255 = i64(v246) * result_stride1;
      const i64 v256 = v254 + v255;
      store<16>(result + v256, v248, raw249.x, raw249.y, raw249.z, raw249.w);
      const i64 v257 = i64(v244) + i64(4);
      const i64 v258 = v257 * result_stride0;
      const i64 v259 = v258 + v255;
      store<16>(result + v259, v252, raw253.x, raw253.y, raw253.z, raw253.w);
    }
  }
  const bool v260 = !v221;
  if (v260) {
    // Epilogue: finish and store the results, 1 at a time.
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < 1; step_1 += 1) {
      const i32 v261 = step_1 * 512;
      const i32 v262 = v261 + thread;
      const u32 v263 = u32(v262) / u32(32);
      const i32 v264 = i32(v263) * 32;
      const u32 v265 = u32(thread) % u32(32);
      const u32 v266 = u32(i32(v263)) % u32(4);
      const i32 v267 = i32(v266) * 2;
      const u32 v268 = u32(i32(v263)) % u32(2);
      const i32 v269 = v267 + i32(v268);
      const u32 v270 = u32(i32(v265)) / u32(16);
      const i32 v271 = v269 ^ i32(v270);
      const i32 v272 = v271 * 2;
      const i32 v273 = i32(v265) ^ v272;
      const i32 v274 = v264 + v273;
      const i32 v275 = v274 * 8;
      const i32 v276 = v12 + i32(v263);
      const bool v277 = v276 < M;
      const i32 v278 = v15 + i32(v265);
      const bool v279 = v278 < 32;
      const bool v280 = v277 & v279;
      const uint4 raw281 = load_shared<8>(arena + v275 + 0, v280);
      const i32 v282 = i32(v263) + 2;
      const u32 v283 = u32(v282) % u32(4);
      const i32 v284 = i32(v283) * 2;
      const u32 v285 = u32(v282) % u32(2);
      const i32 v286 = v284 + i32(v285);
      const i32 v287 = v286 ^ i32(v270);
      const i32 v288 = v287 * 2;
      const i32 v289 = i32(v265) ^ v288;
      const i32 v290 = v264 + v289;
      const i32 v291 = v290 * 8;
      const i32 v292 = v276 + 2;
      const bool v293 = v292 < M;
      const bool v294 = v293 & v279;
      const uint4 raw295 = load_shared<8>(arena + v291 + 512, v294);
      // ... 6 more of the last 4 lines: 7c15eb6b
      const i64 v320 = i64(v276) * result_stride0;
      const i64 v321 = i64(v278) * result_stride1;
      const i64 v322 = v320 + v321;
      store<8>(result + v322, v280, raw281.x, raw281.y);
      const i64 v323 = i64(v276) + i64(2);
      const i64 v324 = v323 * result_stride0;
      // ... 6 more of the last 4 lines: eeff958e
      const i64 v343 = v342 + v321;
      store<8>(result + v343, v318, raw319.x, raw319.y);
    }
  }
}
