package io.brooklet.compat;

import io.brooklet.compat.tier.Backend;
import io.brooklet.compat.tier.FolderBackend;
import io.brooklet.compat.tier.TieringContract;
import java.io.IOException;

class FolderTieringIT extends TieringContract {

    @Override
    protected Backend newBackend() throws IOException {
        return new FolderBackend();
    }
}
