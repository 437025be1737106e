//! Runs an inner loop with the widest instructions that this processor has.
//!
//! Kernels are plain safe Rust over arrays. Each is compiled twice, and the compiler vectorises it.

pub(crate) trait Kernel {
    type Output;

    /// `FMA` says that `mul_add` is one instruction rather than a slow library call. An
    /// implementation must be `#[inline(always)]`, as must its helpers, or it is compiled once only.
    fn run<const FMA: bool>(self) -> Self::Output;
}

#[allow(unsafe_code)]
pub(crate) fn run_fastest<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,fma,popcnt")]
        fn run_wide<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<true>()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("fma") && has!("popcnt") {
            // SAFETY: the processor has each feature that `run_wide` is compiled for.
            return unsafe { run_wide(kernel) };
        }
    }
    kernel.run::<{ cfg!(target_arch = "aarch64") }>()
}
