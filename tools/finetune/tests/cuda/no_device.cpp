// Lets the CUDA provider be constructed, and so list its kernels, on a machine with no GPU.
#include <cstring>
#include <dlfcn.h>
#include <memory>

extern "C" {
int cudaSetDevice(int) { return 0; }
int cudaDeviceSynchronize() { return 0; }
int cudaGetDeviceProperties(void *, int) { return 0; }
int cudaMemGetInfo(size_t *, size_t *) { return 0; }
}

// The listing also constructs the TensorRT provider. This takes its place, with CUDA's again.
struct Provider {
  virtual std::shared_ptr<void> withOptions(const void *) { return onDevice(0); }
  virtual std::shared_ptr<void> onDevice(int) {
    void *cuda = dlopen("libonnxruntime_providers_cuda.so", RTLD_NOW | RTLD_NOLOAD);
    static const char options[1024] = {};
    return reinterpret_cast<Provider *(*)()>(dlsym(cuda, "GetProvider"))()->withOptions(options);
  }
  virtual void unused2() {}
  virtual void unused3() {}
  virtual void unused4() {}
  virtual void unused5() {}
  virtual void initialize() {}
  virtual void shutdown() {}
};

extern "C" Provider *GetProvider() {
  static Provider provider;
  return &provider;
}
